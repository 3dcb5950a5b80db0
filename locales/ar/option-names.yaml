"yes": "نعم"
"no": "لا"
blank: ورقة بيضاء
reopen: إعادة فتح باب الترشح
none-of-the-above: لا شيء مما سبق
grade-0: مرفوض
grade-1: ضعيف
grade-2: مقبول
grade-3: جيد
grade-4: جيد جدًا
grade-5: ممتاز
