# Model-written. No native speaker has reviewed it.

needsJavaScript: تحتاج هذه الصفحة إلى JavaScript، لأن صوتك يُشفَّر على جهازك.
tooOld: هذا المتصفح أقدم من أن يعرض هذه الصفحة. حدّثه، أو افتح رابطك في متصفح آخر أو على جهاز آخر.
