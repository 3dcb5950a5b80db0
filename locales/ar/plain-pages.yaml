# Model-written. No native speaker has reviewed it.

welcome:
  heading: هذا صندوق اقتراع إلكتروني
  advice: للتصويت، افتح الرابط الوارد في دعوتك.
notFound:
  heading: لا توجد صفحة على هذا العنوان
  advice: افتح الرابط الوارد في دعوتك. إذا كتبته بنفسك فراجع كل حرف.
unavailable:
  heading: صندوق الاقتراع لا يعمل الآن
  advice: أعد تحميل هذه الصفحة بعد بضع دقائق. إذا استمر ذلك فأبلغ الجهة المنظِّمة.
