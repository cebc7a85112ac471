"""The phrases that every game shares. `the` and `my` are left out before they are matched."""

import re

from deckodds.question.english.parts import (
    AND,
    ANY,
    COMMA,
    NONE,
    NOT,
    OPENING,
    OR,
    Amount,
    Cue,
    Fact,
    Noun,
    Phrasebook,
    Time,
    setting,
    verb,
)
from deckodds.question.rewording import Situation

_HAND = "(?:hands?|grip)"
_OPENER = (
    f"(?:(?:opening|starting|initial|open|start|1th) {_HAND}|openers?|op hand|oh"
    "|(?:at|from|in) (?:very )?(?:start|beginning)(?: of game)?|off rip"
    "|in opening(?! [5-8](?: cards)?(?: [.?,]|$)))"
)
_TURN = "(?:(?:end of |start of )?(?:turn (?:number )?#|t ?#|@ turn))"
_MORE = (
    "(?:or|and) (?:more|greater|higher|above|over|up|better|longer|bigger)(?! (?:to|than) )"
    "(?!(?<!more) [0-9])"
)
_FEWER = "or (?:fewer|less|lower|under|below|worse|cheaper|shorter)(?! than)"
_CARDS = "(?: (?:cards?|card hands?))"

_MIDGAME = re.compile(
    r"[1-9][0-9] (?:cards )?(?:left|remain|in deck|in library)|(?:deck|library) of"
)


def _looks(cards: int) -> Cue | None:
    return Cue("looks", Time("top", cards)) if cards < 15 else None


_ASKING: Phrasebook = {
    "odds?|chances?|probability|probabilities|probs?|likelihood|percent(?:age)?|pct|rate|frequency|fraction|proportion|share"
    "|whats? (?:is )?consistency|(?:what )?% (?:of|chance|to)|what %|how (?:much )?(?:more |less )?"
    "(?:often|likely|frequently|common|rare|reliably|probable"
    "|consistently|realistic|unlikely|much of time)|1 in how many|how many (?:also|of them"
    "|of those)|how many of (?:hands|7s|sevens"
    "|openers|games)": Cue("ask"),
    "(?:(?:which|what) (?:1 )?is |whats )?more (?:likely|common|probable)|which is most likely": (
        Cue("ask", "which")
    ),
    "(?:(?:how|am i|was i|is (?:that|this|it)|was (?:that|this|it)) (?:just |really )?)?"
    "(?:unlucky|lucky|bad luck|cursed|running (?:bad|cold))"
    "|(?:or )?is (?:that|this) (?:standard|variance)|is (?:that|this|it) normal|how bad": Cue(
        "ask", "luck"
    ),
    "averages?|avg|mean(?= number)|expected|expectation|distribution|spread|breakdown"
    "|most (?:common|likely)(?= number| amount)|how (?:many|much)"
    "|(?:number|amount|count) of|ev": Cue("mean"),
    "(?:should|can) (?:i|you) expect|expect": (),
    "how (?:many cards(?: deep)?|deep|far|long|soon|many draws)(?: (?:into|in) deck)?"
    "(?: on average)?(?: (?:do|would|will|does|should) (?:i|you|it))?"
    "(?: (?:need|have) to| take)?(?: on (?:average|avg))?"
    "(?: (?:go|dig|draw|see|wait|look)(?: through| at)?)?(?: on average)?"
    "(?: (?:until|before|till|to))"
    "|when (?:will|do|would|should|can) (?:i|you)|how deep": Cue("position"),
    "(?:by |on )?(?:what|which) turn|how many turns(?: (?:does it|will it|would it) take)?"
    "(?: (?:until|before|till|to))?": Cue("position", "turns"),
    "if|when|whenever|given(?! (?:game|hand))|assuming|assume|supposing|provided|knowing|since"
    "|(?:out of|among) (?:hands|games|openers) (?:that|with|where|which)|conditional on|\\|": Cue(
        "if"
    ),
    "after(?= (?:keeping|opening|drawing|seeing|starting) [^0-9]| keeping)": Cue("if"),
    "(?:, |and |but )?(?:i )?(?:really |still |just |only )?"
    "(?:needs?|needing|want|wanna|looking for|digging for|hoping for)": Cue("wanted"),
    "[.?;]": Cue("stop"),
    "(?:, )?(?:so (?:that )?(?:i|we)(?= can| could| not| do| will)|so not|in order to|because"
    "|cause|cuz|thanks to|to (?:play|get) (?:through|around))": Cue("purpose"),
    "i (?:keep|always|constantly) (?:getting|drawing|seeing|opening|get|draw|see)|worried"
    "|afraid|scared": Cue("purpose"),
    "to": Cue("purpose", "of a card"),
    "(?:^|(?<=[.?,] ))(?:so )?(?:do|will|would|can|am) i(?! (?:need|want|keep))": Cue("ask"),
    ", (?:meaning|i mean|by which i mean|ie|aka|as in|like(?= [0-9]| no ))": Cue("restated"),
    "(?:, )?so(?= none| no | there)": Cue("purpose"),
    "for": Cue("for"),
    "off(?= (?:[a-z]+ ){1,3}for [0-9])": Cue("stop"),  # `one off a Research for 7`
    "counting|including|treating|if i count": Cue("counting"),
    "(?:also )?(?:(?<=s )count(?= [.,?)]|$)|counts?(?= as | too)|(?<!land )counts)": Cue("counts"),
    "(?:(?:at least|over|about|around|more than|above) )?# (?:%|percent)(?: \\+)?(?: of time)?": (
        lambda share: Cue("target", f"{share}%")
    ),
    "(?:to )?have a 50 or 50 (?:shot|chance)(?: at| of)?"
    "|(?:more than |at least )?(?:half|most of) time|get there|pull (?:it|that|this) off"
    "|of (?:time|games|hands|deals)|per (?:game|hand|deal)|(?<=cards )a game"
    "|(?:all in )?same(?= (?:opening |starting )?(?:hand|opener))|all(?= in same)"
    "|(?:at )?same time|at once"
    "|(?:a )?# (?:player|man|person) (?:pod|game|table)|in commander|commander (?:deck|game)"
    "|after shuffling(?: hand)?(?: in| back)?|not counting lands|each (?:time|game)"
    "|(?:new|next|fresh) hand"
    "|(?:i )?(?:searched|checked) deck(?: and(?: know)?)?|including (?:opening |starting )?hand"
    "|including opener|same game|(?:and )?by how much"
    "|to (?:cast|play|pay for) (?:it|him|her|them)"
    "|in at least 1 of (?:openers|hands|opening hands)|top cut"
    "|last (?:night|week|weekend|time|game|round|month)|(?:in )?most games"
    "|(?:, |and )?rest (?:are |is )?(?:spells|nonlands)|50 or 50"
    "|more (?:often|consistently|reliably)|without missing(?: 1| any| a beat)?|quick 1|at all"
    "|in general|find out|work out|figure out|(?:in )?game 1|any (?:1 )?specific card"
    "|(?:does|will|would|can) 1(?= get| have| hold| draw| see)|or is it (?:just )?(?:deck|list|i)"
    "|before i (?:die|lose)|(?:against|vs) (?:aggro|control|midrange|combo decks|mono [a-z]+)"
    "|on a scale of 1 to 10|win and in|a (?:lot|bunch|ton)(?! of)|that goes (?:to (?:game )?3|long)"
    "|(?:diff|difference)(?=.* between (?:going|on|play))|between(?= going| on | play)"
    "|(?:or )?how (?:about|is that)|(?:a|any) given (?:game|hand)|in case|or what(?= [.?]|$)": (
        lambda *_: ()
    ),
}

_JOINS: Phrasebook = {
    "(?:, )?(?:and|as well as|along with|together with|alongside|followed by|then|and "
    "then)|\\+": AND,
    "(?:, )?(?:but|yet|while)": Cue("join", "but"),
    "with|(?:(?<=hand )|(?<=hands )|(?<=opener )|(?<=game ))where": Cue("join", "with"),
    "(?:, )?(?:or|and or)": OR,
    "vs|compared (?:to|with)": Cue("join", "vs"),
    ",": COMMA,
    "either": Cue("either"),
    "(?:, )?(?:but |and )?without": (Cue("join", "but"), NOT, verb("")),
    "not(?: (?:even )?once)?": NOT,
    "not (?:miss|missing|whiff|whiffing)(?= (?:a|any) land drops?)": (),
    "not (?:miss|missing|whiff|whiffing)": verb("hit"),
    "(?:stays?|staying|remains?) in (?:deck|library)": NOT,
    "neither": (NOT, verb("")),
    "miss(?:es|ing|ed)?(?: out)?|whiff(?:s|ing|ed)?|fail(?:s|ing|ed)?|avoid(?:s|ing)?"
    "|lack(?:s|ing)?"
    "|dodg(?:e|es|ing)|brick(?:s|ing|ed)? on": (NOT, verb("hit")),
    "as only|(?:is|are|being) only(?= [a-z])|for(?= lands?)|as(?= (?:a )?lands?| outs)": Cue("as"),
    "different|distinct|unique|differently named": Cue("distinct"),
    "(?:more|greater)(?= [a-z]+(?: [a-z]+)? than)": Cue("versus", ">"),
    "(?:fewer|less)(?= [a-z]+(?: [a-z]+)? than)": Cue("versus", "<"),
    "than": Cue("than"),
    "non": Cue("non"),
    "other": Cue("other"),
}

_VERBS: Phrasebook = {
    "(?:draw|draws|drawing|drawn|find|finds|finding|pull|pulling)(?: into)?": verb("draw"),
    "top ?deck(?:s|ing|ed)?|rip(?:s|ping|ped)?|peel(?:ing)?": verb("topdeck"),
    "hit|hits|hitting|reach|reaching|make|makes|making|(?:get|getting) to|assemble|assembling"
    "|complete|completing|catch|catching": verb("hit"),
    "see|sees|seeing|seen|get|gets|getting|gotten|dealt|pick(?:ing)? up": verb("see"),
    "have|has|having|hold|holds|holding|(?:have )?access to": verb("have"),
    "open|opens|opening|start|starts|starting|begin": verb("open"),
    "(?:open|opens|opening|start|starts|starting|begin) with": verb("open"),
    "(?:keep|keeps|keeping|kept|opened|started)(?: with)?": verb("kept"),
    "drew|had|saw|found|(?:have|has|i) (?:only )?(?:seen|drawn)": verb("drew"),
    "(?:, |and |but )(?:i )?(?:already )?(?:kept|opened)": (Cue("if"), verb("kept")),
    ", i (?:already )?(?:have|hold|holding|got)": (Cue("if"), verb("have")),
    "(?:, )?(?:i )?(?:only )?(?:run|runs|running|ran)|(?:deck|list) (?:has|contains)"
    "|(?:go|going|went|bump|move) up to(?= [0-9]+ [a-z])|(?:cut|trim) down to": Cue("runs"),
    "(?:get |getting |being |be )?(?:stuck|stall|stalling|stalled) (?:on|at) #(?! or)": (
        lambda most: (verb("have"), Amount("<=", (most,)))
    ),
    "(?:get |getting |being |be )?stuck(?: with)?": verb("have"),
}

_AMOUNTS: Phrasebook = {
    "(?:at least|atleast|not? (?:fewer|less) than|(?:a )?min(?:imum)?(?: of)?|>=) #"
    f'|# (?:{_MORE}|\\+)|# <=(?= [a-z"])': lambda n: Amount(">=", (n,)),
    f"(?:at most|not? more than|up to|(?:a )?max(?:imum)?(?: of)?|<=) #|# {_FEWER}": lambda n: (
        Amount("<=", (n,))
    ),
    '(?:more than|greater than|over|above|>) #|# <(?= [a-z"])': lambda n: Amount(
        ">=", (n + 1,), is_strict=True
    ),
    "(?:fewer than|less than|under|below|<) #": lambda n: Amount("<=", (n - 1,), is_strict=True),
    "!= #|anything but #": lambda n: Amount("!=", (n,)),
    "between # (?:and|to|-) #|(?:from )?# (?:to|-|through) #": lambda *ns: Amount("..", ns),
    "(?:(?:exactly|either|only|just) )?#(?: , #)?(?: , #)?(?: ,)? or #(?: or #)?(?! drop)": (
        lambda *ns: Amount("or", ns)
    ),
    "# , #(?: , #)?(?: ,)? and #(?= landers?)": lambda *ns: Amount("or", ns),
    "(?:exactly|precisely|==) #": lambda n: Amount("==", (n,)),
    "(?:only|just) (?:#|a single)": lambda n=1: Amount("only", (n,)),
    "#(?: x)?|#x|x ?#": lambda n: Amount("bare", (n,)) if n else NONE,
    "@": lambda n: Amount("nth", (n,)),
    "(?:at least )?# (?:more|additional|extra|further)": (
        lambda n: Amount(">=", (n,), is_new=True)
    ),
    "(?:at least )?(?:another|more(?!.* than)|a further|an? (?:extra|additional))(?: 1)?": (
        Amount("any", is_new=True)
    ),
    "no (?:more|further|additional)": Amount("none", is_new=True),
    "(?:any |either |at least )?1 of|(?:any|either) (?:1 )?of": Amount("any", has_list=True),
    "(?:at least |atleast )?(?:a|any|some|a single|any 1)|(?:at least )?1 (?:of )?each of"
    "|(?:at least )?1(?= (?:no|[0-9]) landers?)": ANY,
    "no|none|nothing|zilch|not (?:a single|even 1|1)(?= [a-z])(?! drop)": NONE,
    f"at least|atleast|minimum|min|{_MORE}": Amount(">="),
    f"at most|max|maximum|{_FEWER}": Amount("<="),
    "exactly": Amount("=="),
    "doubles?|(?:a )?pair of|(?:a )?couple(?: of)?": Amount("bare", (2,)),
    "triples?": Amount("bare", (3,)),
    "(?:a )?(?:duplicates?|dupes?|multiples?|doubles)(?: copies)? of|multiple"
    "|duplicate(?= [a-z])": (Amount(">=", (2,))),
    "(?:all|both) #(?! drop)": lambda n: Amount(">=", (n,)),
    "all|every(?: single)?(?! (?:single )?(?:game|match|time|round))"
    "|(?:a )?(?:full |whole |entire )?playset|full set": Amount("all"),
    "both(?!.* and )(?!$)": Amount("both"),
    "only|nothing but|full of": Amount("only"),
    "(?:a |any )?(?:duplicates?|dupes?)(?: cards?)?|(?:2|duplicate) (?:copies )?of "
    "(?:a |any )?same card"
    "|same card twice": Fact("most(name) >= 2"),
}

_NOUNS: Phrasebook = {
    "cards?|anything|something": Noun("", "any"),
    "it|them|her|him|ones|those|these": Cue("it"),
    "outs|(?<=[0-9] )out": Noun("outs", "kind"),
}

_TIMES: Phrasebook = {
    _OPENER: OPENING,
    "by time i (?:cast|play|can)"
    "|(?:some|any|every)(?:one|body)(?= (?:has|starts|opens|gets|draws|holds))": Cue("unknown"),
    f"(?:in )?{_HAND}": Time("hand"),
    f"(?:by|through|thru|until|till|come|as of|up to|by time i (?:hit|reach|get to)) {_TURN}"
    "|by #(?! [a-z]*(?:cards|draws))|(?:1th|within|in|after|over) # turns|(?:in )?a # turn game"
    "|in 1th # turns|# turns": lambda turn: Time("by", turn),
    f"(?:on or before|by or on|no later than|after) {_TURN}|{_TURN} or (?:earlier|sooner|before)": (
        lambda turn: Time("by", turn)
    ),
    f"before {_TURN}": lambda turn: Time("by", turn - 1) if turn > 1 else OPENING,
    f"(?:on|at|for|in|during) {_TURN}|on #(?= (?:[.?,]|and|with|on|otp|otd|going)|$)": (
        lambda turn: Time("on", turn)
    ),
    _TURN: lambda turn: Time("turn", turn),
    "on (?:curve|time|schedule)": Time("curve"),
    "(?:a|#) turns? (?:early|ahead(?: of (?:curve|schedule))?)"
    "|ahead of (?:curve|schedule)": lambda turns=1: Time("curve", turns),
    "early(?: on| game)?|in early (?:game|turns)|1th few turns": Time("by", 3, says="by turn 3"),
    "in a row|back to back": Cue("row"),
    f"(?:in |within |after |among |by )?(?:1th #{_CARDS}?|# cards(?: (?:seen|deep|drawn))?)"
    "(?! (?:left|remain|deck|in deck|in library|that|turns|draws|land drops))": lambda count: Time(
        "cards", count
    ),
    "(?:in |with )?# cards (?:vs|or) (?:in |with )?#(?: cards)?(?= [.,?]|$)": lambda one, other: (
        Time("place", text=f"in cards 1..{one}"),
        OR,
        Time("place", text=f"in cards 1..{other}"),
    ),
    "(?:top|uppermost) (?:#(?: cards?)?|card)(?: of (?:deck|library))?|off top": (
        lambda count=1: Time("top", count)
    ),
    "(?:1th )?# (?:draws|draw steps)|1th draw(?: step)?": lambda count=1: Time("draws", count),
    "next (?:# )?(?:draws?|cards?|turns?|draw steps?)|next #"
    "|# (?:more |extra )(?:draws|cards|turns)"
    "|draw for turn|(?<=in )a draw|next": lambda count=1: Time("next", count),
    "in ([5-9]|1[0-5])(?= [.?,]|$)|(?:if )?(?:i )?(?:see|seeing) all # cards": lambda count: Time(
        "cards", count
    ),
    "(?:by|through|up to|until) (?:@ card(?: drawn)?|card #)": lambda count: Time("cards", count),
    "@ card(?: drawn)?|card #": lambda nth: Time("place", text=f"in card {nth}"),
    "cards # (?:to|-|through) #": lambda *ends: Time("place", text="in cards {}..{}".format(*ends)),
    f"{_TURN} draw|drawn on {_TURN}|(?:draw|top ?deck) (?:for|on) {_TURN}"
    f"(?= (?:is|being|be|will))": (lambda turn: Time("place", text=f"drawn on turn {turn}")),
    "in play|on (?:battlefield|board|field)": Time("place", text="in play"),
    "(?:still )?in (?:deck|library)": Time("place", text="in deck"),
}

_SECOND, _FIRST = setting("on_the_draw", True, "on the draw"), setting("on_the_draw", False)
_GOING = "(?:going|go|goes|playing|play|went|being)"
_IF_I = "(?:(?:if|when|while|assuming) )?(?:(?:i|you) )?(?:(?:am|are|was) )?"
_SETTINGS: Phrasebook = {
    f"{_IF_I}(?:on draw|otd|{_GOING} 2th|as 2th player|drawing 1th(?! [0-9]))": _SECOND,
    f"{_IF_I}(?:on play|otp|{_GOING} 1th(?! [0-9])|as 1th player)": _FIRST,
    "(?:on )?(?:play|draw) (?:vs|or|and|compared to) (?:on )?(?:play|draw)|otp (?:vs|or|and) otd"
    f"|{_GOING} (?:1th|2th) (?:vs|or|and) (?:{_GOING} )?(?:1th|2th)": Cue("sides"),
    "(?:twice|# (?:times|games|hands|openers|deals|matches)) (?:in a row|running|straight)"
    "|# (?:straight|consecutive) (?:games|hands|times)|back to back(?: games| hands)?"
    "|(?:in )?(?:both|all #|each of #) (?:games|hands)(?: 1 and 2)?": lambda games=2: Cue(
        "games", (games, games)
    ),
    "(?:at least )?once (?:in|over|across|during|per) (?:a )?(?:# (?:games|hands|deals|rounds)"
    "|best of #|bo#)(?: match)?": lambda games: Cue("games", (1, games)),
    "twice (?:in|over|out of) (?:last )?# (?:games|hands|matches|rounds|duels)": lambda games: Cue(
        "games", (2, games)
    ),
    "(?:in|over|across|during) (?:a )?(?:# (?:games|hands|deals)|best of #|bo#|# game)"
    "(?: match)?": (lambda games: Cue("games", (None, games))),
    "(?:in )?(?:at least )?# (?:games |times |hands )?(?:out of|of|in) (?:last |past )?# "
    "(?:games|hands|openers|times|matches|deals|duels|rounds)|# (?:games|times|hands) out of #": (
        lambda least, games: Cue("games", (least, games))
    ),
    "(?:with )?# (?:cards )?(?:left|remaining|remain)(?: in (?:deck|library))"
    "|(?:with )?# cards (?:left|remaining|remain|in (?:deck|library))"
    "|(?:deck|library) (?:is (?:at |down to )?|has |of )#(?: cards)(?: left)?"
    "|(?:a )?(?:deck|library) of ([1-9][0-9])(?= [.,?])"
    "|remaining #(?: cards)?": lambda cards: Cue("size", cards),
    "(?:a )?# card (?:deck|list|library)|(?:in|out of) (?:a )?([3-9][0-9]|100)(?: cards)?": (
        lambda cards: Cue("size", cards)
    ),
    "(?:draw|draws|drawing|mills?|milling|flips?|reveals?|looks? at|looking at|digs?|for) #"
    "(?: cards)?(?: when (?:it|he|she) enters| on etb)?(?= [.,?]|$| how | what| chance| odds)": (
        _looks
    ),
    "([1-9][0-9]) in (?:deck|library)|(?:deck|library) (?:is|has) (?:at |down to )?([1-9][0-9])"
    "(?= [.,?]| with| and)": lambda cards: Cue("size", cards),
    "#(?: straight)? (?:games|hands|deals)(?= (?:without|with no|and not))": lambda games: Cue(
        "games", (None, games)
    ),
    "# (?:copies )?left (?:in|out of) (?:a )?#(?: cards?)?"
    "(?: deck| library)?": lambda copies, cards: (
        Cue("copies", copies),
        Cue("size", cards),
    ),
    "left|remaining|(?:still )?in there|still there": Time("place", text="in deck"),
}


def general(situation: Situation, said: str) -> Phrasebook:
    hand, dealt = situation.hand, situation.dealt
    size = situation.size

    def hand_of(size: int) -> Time:
        return OPENING if size == hand else Time("cards", size)

    sized: Phrasebook = {
        f"(?:opening|starting|initial) (?:hand of )?([5-8])(?!(?: [a-z]+| \\+| -)(?<! in)"
        f"(?<! on)(?<! has)(?<! have)(?<! with)(?<! going)(?<! is)(?<! and)(?<! or)(?<! had))"
        f"|(?:opening|starting|initial) #{_CARDS}|(?:in )?(?:opening|starting) ({hand})"
        f"(?! (?:lands|spells))|(?:a )?# card (?:opening |starting )?(?:hands?|openers?)"
        f"|(?:opening |starting )?hand of # cards|(?:in )?1th ({hand})(?: cards)?"
        f"(?! (?:turns|draws|land))"
        f"|(?:in|a|in same) ({hand})(?= (?:with|has|that|[.?,])|$)"
        f"|(?<!and )(?<!, )({hand})(?= (?:are|is|was|were|has|had) )": hand_of,
        "(?:hands?|sevens|7s)(?= (?:have|has|contain|are|with))(?<!in hand)": Time("hand"),
        "(?:in )?bottom #(?: cards)?(?: of (?:deck|library))?": lambda count: (
            Time("place", text=f"in cards {size - count + 1}..{size}")
            if 0 < count <= size
            else None
        ),
        "(?:in |for |with )?# cards(?! left| remain| in )": lambda cards: (
            Cue("size", cards) if cards >= size else None
        ),
        "(?:after|by) @ draw(?: step)?": lambda draws: Time("cards", hand + draws),
        "@ draw(?: step)?": lambda nth: (
            Time("place", text=f"in card {dealt + nth}") if nth > 1 else None
        ),
    }
    if _MIDGAME.search(said):
        seeing = r"(?:get to |can )?(?:see(?! 1\b)|look at|looking at|draw|drawing|digs?)|for|to"
        ending = "(?: cards)?(?: total)?(?= (?:[.,?]|with|on|from|and)|$)"
        sized = {**sized, f"(?:{seeing}) #{ending}|(?:get|have) # draws": _looks}
    return {**_ASKING, **_JOINS, **_VERBS, **_AMOUNTS, **_NOUNS, **_TIMES, **sized, **_SETTINGS}
