"""Words that no answer depends on. One that could change an answer must never be added."""

# These are never part of a card's short name.
GRAMMAR = frozenset(
    """
    i you we he she they my our his their its the this that there here is are was were be been being
    am do does did done will would could can might shall should gonna going go goes went to of in on
    at by from into as about around what which who thats theres itll how hows so just really
    actually even still also too already yet ever both such then got r ya itself myself yourself
    himself herself hell shell hes shes theyll up now say lets let among within inside during deck
    decks list library game games time times copy copies % : * ~ - { }
    """.split()  # noqa: SIM905
)
# These give way to a card that has one in its name.
CHATTER = frozenset(
    """
    somewhere anywhere overall roughly approximately approx exact realistically typically usually
    normally generally naturally natural basically honestly literally simply purely raw hard manage
    managed able possible completely entirely totally absolutely definitely probably maybe perhaps
    seriously genuinely legitimately truly fully straight right directly immediately finally hey hi
    hello yo ok okay alright well please pls plz thanks thank thx ty cheers lol lmao haha bro bruh
    dude man guys folks tbh btw ngl imo smh wtf omg fr like um uh hmm ugh damn damned dang stupid
    freaking frickin bloody dreaded dread sad sadly awful terrible horrible nice sweet lovely
    beautiful perfect ideal dream classic good great decent proper actual real true whole entire
    quick question questions wondering wonder wondered curious know tell give show calculate calc
    compute estimate check work figure figures math maths stats statistically mathematically number
    numbers anyone someone somebody help suppose imagine currently today tonight yesterday night
    morning week weekend recently lately monday tuesday wednesday thursday friday saturday sunday
    why love loves loved hate hates backup line lines mine risk danger awkward annoying away access
    lost losing won winning clog clogs clogging clogged rot rotting stranded across shot went came
    gave told said asked settle argument friend buddy son daughter kid wife husband brother sister
    store shop home sure certain confident guess think feel feels felt seems seem swear apparently
    kindly wish hope hoping trying try tries noob newbie beginner sorry build precon pile match duel
    duels round session tournament event league locals fnm regional ladder online paper pod table
    player players multiplayer edh cedh modern pioneer standard legacy vintage pauper limited draft
    mtg magic ygo yugioh ptcg tcg arena happen happens happening happened occur occurs come comes
    coming shows showing showed appear appears end ends ending ended wind winds contain contains
    containing include includes consist consists sitting sit sits looking staring facing stare total
    combined together altogether random randomly fresh single particular specific given typical
    normal usual regular ordinary shuffle shuffled shuffling reliably consistently reliable
    consistent piece pieces kind sort type ready available anyway though mean means meaning namely
    ie eg aka count counts word words scenario situation case thing things stuff deal deals again
    always constantly supposed etc specifically personally obviously additionally very super pretty
    quite fairly outright likely kinda sorta anybody everyone everybody guy mate pal cool crazy
    insane ridiculous weird funny silly dumb rough brutal yikes oof meh sigh argh gosh jeez wow
    anyways honest ballpark plain somehow sometimes whether finals frustrating painful nightmare
    """.split()  # noqa: SIM905
)
IDLE = GRAMMAR | CHATTER

# Not even a remark that has one of these is passed over.
MOVES_CARDS = frozenset(
    """
    scry scried surveil mill milled cycle cycling search searched searching tutor tutored fetch
    fetched reveal discard discarded exile exiled banish banished graveyard bottom bottomed mulligan
    sideboard sideboarding boarded thin thinning crack cracked activate redraw take took using use
    used unless except without extra twice turn keep ship
    """.split()  # noqa: SIM905
)
# These say what a card does, or what happens in a game. None is taken for a card's short name.
WEIGHTY = MOVES_CARDS | frozenset(
    """
    opponent opp win lose kill lethal damage life attack block tap untap tapped sacrifice counter
    combo removal wipe wrath burn ramp rock dork token threat answer engine starter extender brick
    evolve attach active bench board late back over under bad dead live big small cheap high low
    long half full same new old top look left off out down mana turn hand play set spot sweeper
    interaction protection recursion finisher power cost color side main until before after solely
    exclusively separately consecutively repeatedly respectively alternatively simultaneously than
    each every other else once drop change gain help hurt matter cut add swap trim curve often
    enough better worse best worth many much least most
    """.split()  # noqa: SIM905
)
