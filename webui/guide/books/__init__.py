"""The rules as players read them, by the id of their game."""

from webui.guide.books import cassino, crapaud, nordic

RULEBOOKS = {
    "crapaud": crapaud.CRAPAUD,
    "cassino": cassino.CASSINO,
    "cassino-classic": cassino.CLASSIC,
    "cassino-royal": cassino.ROYAL,
    "cassino-swazi": cassino.SWAZI,
    "kasino-swedish": nordic.SWEDISH,
    "kasino-finnish": nordic.FINNISH,
    "kasino-norwegian": nordic.NORWEGIAN,
    "krypkasino": nordic.KRYPKASINO,
}
