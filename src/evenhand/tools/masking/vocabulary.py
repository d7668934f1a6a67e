"""The words around names and addresses, as alternatives for patterns that ignore case."""

FRENCH_STREETS = (
    r"rue|ruelle|avenue|av\.?|ave|boulevard|bd\.?|bld|blvd|impasse|imp\.|all[ée]es?|chemin|route|rte|place|quai|square"
    r"|cours|passage|venelle|sentier|sente|voie|faubourg|chauss[ée]e|esplanade|promenade|mont[ée]e|traverse|rampe|clos"
    r"|cit[ée]|villa|hameau|lotissement|r[ée]sidence|lieu[- ]dit|rond-point|parvis|domaine|hent|straed"
)
ENGLISH_STREETS = (
    r"street|st|road|rd|avenue|ave|lane|ln|drive|dr|close|court|ct|crescent|way|place|terrace|gardens|grove|square|row"
    r"|mews|hill|walk|boulevard|blvd|parade|rise|view|green|circle|trail|parkway|highway|quay|wharf|park|cottages|vale"
)
FRENCH_VENUES = (
    r"mairie|h[ôo]tel de ville|[ée]cole|coll[èe]ge|lyc[ée]e|universit[ée]|cr[èe]che|maternelle|[ée]l[ée]mentaire|stade"
    r"|gymnase|piscine|salle|parc|jardin|h[ôo]pital|clinique|ehpad|centre|mus[ée]e|m[ée]diath[èe]que|biblioth[èe]que"
    r"|th[ée][âa]tre|cin[ée]ma|gare|station|arr[êe]t|a[ée]roport|pont|[ée]glise|chapelle|espace|quartier"
    r"|groupe scolaire"
    r"|(?:arr[êe]t|station) de (?:bus|car|tram|m[ée]tro)|m[ée]tro|piste|terrain|complexe|foyer|bassin"
    r"|boulangerie|pharmacie|magasin|restaurant|caf[ée]|supermarch[ée]|d[ée]ch[eè]t+erie|pr[ée]fecture|halles?|plage"
)
ENGLISH_VENUES = (
    r"hall|library|school|primary|academy|college|university|hospital|clinic|surgery|centre|center|museum|theatre"
    r"|theater|station|airport|bridge|church|stadium|pool|shop|store|pharmacy|bakery|pub|office|playground"
)
FRENCH_BODIES = r"association|fondation|institut|soci[ée]t[ée]|entreprise|[ée]tablissements|comit[ée]|collectif|club"
ENGLISH_BODIES = r"council|foundation|institute|trust|association|society|committee|club|ltd|inc|plc|llc|company"
NAMED_AFTER = r"loi|prix|plan|tour|porte|saint|sainte|st|ste|temp[êe]te|storm|hurricane"

TITLES = (
    r"(?-i:M\.|MM\.?|Me|Pr\.?|Miss|Sir|Dame|Lord|Lady|Maître)|mmes?\.?|mlle\.?|melle"
    r"|mrs?\.?|ms\.?|mx\.?"
    r"|dr\.?|monsieur|madame|mademoiselle|messieurs|mesdames|docteure?|professeure?|prof\.|professor|cllr\.?|councillor"
    r"|(?-i:Doctor|Rev\.?|Reverend|Sgt\.?)"
)
OFFICES = (
    r"maires?|mayor|pr[ée]sidente?|ministre|minister|d[ée]put[ée]e?|pr[ée]f[eè]te?|adjointe?|conseill[eè]re?|directeur"
    r"|directrice|chair|chairman|speaker|secretary|senator|s[ée]nateur|s[ée]natrice|governor|juge|judge|officer|premier"
    r"|prime|general|g[ée]n[ée]ral|roi|reine|king|queen|prince|princesse?|pape|pope|coach|captain|capitaine"
)
PARTICLES = r"de|du|des|d|le|la|van|von|der|den|da|di|dos|del|ben|bin|el|al|ter|mac"
FRENCH_MONTHS = r"janvier|f[ée]vrier|mars|avril|mai|juin|juillet|ao[ûu]t|septembre|octobre|novembre|d[ée]cembre"
FORM_LABEL = (
    r"(?:(?:pr[ée])?nom|(?:sur)?name|adresse|address|ville|commune|town|city|e?-?mail|courriel|t[ée]l|(?:t[ée]l[ée])?phone"
    r"|portable|mobile|[âa]ge|date|dob|profession|objet|subject) ?:"
)
CALENDAR = (
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|january|february|july"
    r"|september|october|november|december|christmas|easter|pâques"
)
SMALL_WORDS = (
    r"et|ou|où|à|a|au|aux|en|dans|depuis|pour|par|avec|sans|sur|sous|qui|que|qu|est|sont|mais|donc|car|je|j|il"
    r"|elle|on|nous"
    r"|vous|ils|elles|ce|c|ça|cette|ne|n|se|s|y|un|une|mon|ma|mes|près|juste|si|merci|tel|tél|svp|ont|sera|était|vers"
    r"|and|or|the|in|at|to|for|from|with|since|is|are|was|i|we|you|he|she|it|they|my|our|of|but|so|not|this"
    r"|that|an|please"
)

CAPITALISED = r"(?-i:\p{Lu})\p{L}{0,30}+(?:['-]\p{L}{2,30}+){0,5}+"
FRENCH_LINK = r"(?:de la |de l'|des |du |de |d'|la |le |les |aux? |ar |an )"
