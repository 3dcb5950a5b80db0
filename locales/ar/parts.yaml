rankHint: اختر الخيارات بالترتيب، بدءًا بخيارك الأول.
rankAny: رتّب منها ما تشاء.
rankUpTo: رتّب منها {max, number} على الأكثر.
rankAtLeast: رتّب منها {min, number} على الأقل.
rankBetween: رتّب منها ما بين {min, number} و{max, number}.
rankExactly: رتّب منها {count, number}.
orBlank: يمكنك أيضًا ألا ترتّب شيئًا، فتترك السؤال فارغًا.
runOff: إذا استُبعد خيارك الأول انتقل صوتك إلى التالي، ولا ينتقل أبدًا إلى خيار لم ترتّبه.
transferable: إذا استُبعد خيارك الأول أو نال أصواتًا تفوق حاجته انتقل صوتك أو جزء منه إلى التالي، ولا ينتقل أبدًا إلى خيار لم ترتّبه.
schulze: تُقارن الخيارات اثنين اثنين، ويُحسب صوتك للأعلى في ترتيبك، وتأتي الخيارات التي لم ترتّبها متساوية في الآخر.
reopen: كل مقعد يفوز به هذا الخيار يبقى شاغرًا.
rankingsPublished: بعد انتهاء التصويت تُخلط الترتيبات وتُنشر دون أسماء الناخبين. ومن يعرف ترتيبك بدقة قد يتعرّف عليه.
ranked: رتّبت {count, number} من {max, number}
rank: المرتبة {rank, number}
tooMany: يمكنك أن ترتّب منها {max, number} على الأكثر. أزل خيارًا لترتّب غيره.
tooFew: رتّب منها {min, number} على الأقل للمتابعة.
order: ترتيبك
noneRanked: لم ترتّب شيئًا بعد.
orderHint: لنقل خيار، استخدم سهميه أو رقمه، أو اسحبه من النقاط.
equalHint: الزر «=» يعطيه مرتبة الخيار الذي فوقه.
startAgain: ابدأ من جديد
undo: استرجع ترتيبي
rankOf: مرتبة {option}
up: انقل {option} إلى أعلى
down: انقل {option} إلى أسفل
equal: أعطِ {option} مرتبة الخيار الذي فوقه
remove: أزل {option}

placed: "{option} الآن في المرتبة {rank, number} من {ranks, number}."
shares: "{option} الآن في المرتبة {rank, number} من {ranks, number} بالتساوي."
removed: "{option} الآن خارج ترتيبك."
cleared: مُسح ترتيبك.
restored: عاد ترتيبك.

gradeHint: أعطِ كل خيار تقديرًا، من «{lowest}» (الأدنى) إلى «{highest}» (الأعلى).
ungraded: الخيار الذي بلا تقدير يُحسب «{lowest}».
total: تُجمع تقديرات كل خيار، ويأتي أولًا صاحب المجموع الأعلى.
majorityJudgment: يأتي أولًا الخيار صاحب أفضل تقدير وسيط لدى كل الناخبين. وإذا لم تعطِ أي تقدير فقد تركت السؤال فارغًا.
graded: قيّمت {count, number} من {max, number}
clearGrade: امسح التقدير

writeIn: "{count, plural, one {اكتب اسمًا آخر} other {اكتب أسماء أخرى}}"
nameIsTheChoice: الاسم الذي تكتبه يحل محل أي اختيار آخر.
nameIsAChoice: كل اسم تكتبه يُحسب من اختياراتك.
nameLength: يتسع الاسم لـ{count, number} حرفًا لاتينيًا، أو لنحو نصف ذلك بالعربية.
namesPublished: قد تُنشر الأسماء المكتوبة كما هي.
stayAnonymous: لا تضف شيئًا يدل عليك.
onlyName: الاسم
nthName: الاسم {nth, number}
noChoiceLeft: لم يبقَ لك اختيار. أزل خيارًا لتكتب هنا.
tooManyWithNames: يمكنك أن تختار {max, number} على الأكثر، بما في ذلك الأسماء التي تكتبها. أزل خيارًا لتختار غيره.
tooLong: |-
  هذا الاسم أطول مما يجب. احذف منه {count, plural,
    one {حرفًا واحدًا}
    two {حرفين}
    few {# أحرف}
    many {# حرفًا}
    other {# حرف}
  }.
repeated: كتبت هذا الاسم من قبل. أزله، أو أضف ما يميّزه إذا كنت تقصد شخصًا آخر.
listed: الاسم «{option}» في القائمة. اختره منها، أو أضف ما يميّزه إذا كنت تقصد شخصًا آخر.
tickInstead: اختر «{option}»
namesCleared: مُسح ما كتبته.

withdrawn: سُحب الخيار {option} ولا يمكن أن يفوز. وتُحسب بقية إجابتك كما هي.
answer:
  equal: بالتساوي
  restUnranked: بقية الخيارات بلا ترتيب.
  noGrade: بلا تقدير (يُحسب الأدنى)
  writtenIn: اسم مكتوب
