"""Crapaud."""

from django.utils.translation import gettext_lazy as _

from webui.guide.rulebook import Example, Rulebook, Section, rule, ruling

CRAPAUD = Rulebook(
    _("Crapaud"),
    _("Hold ten in red and ten in black, cry “Coa Coa!”, and do not be the last to manage it."),
    "6H 4D 9S AC",
    [
        Section(
            _("Becoming a toad"),
            [
                rule(
                    "Crapaud is French for toad. You are one when your red cards add up to "
                    "exactly 10, and so do your black cards. The whole hand counts, whatever its "
                    "size."
                ),
                rule("An ace counts 1, and a jack, queen or king counts 2."),
            ],
            (
                Example(_("Six and four in red, nine and one in black."), hand="6H 4D 9S AC"),
                Example(_("Pictures count two each."), hand="6D QH KD 8C JS"),
                Example(_("The ace makes eleven in black."), hand="TD TC AS", holds=False),
            ),
        ),
        Section(
            _("Your turn"),
            [
                rule(
                    "Everybody starts with three lives. In each round you are dealt two cards, "
                    "and four lie face up beside the stock."
                ),
                rule(
                    "First take one card, or none: a face-up card, which the stock replaces, the "
                    "top of the stock, or the top discard."
                ),
                rule(
                    "Then discard one card, or none. As you do, you may claim to be a toad, and "
                    "show your hand."
                ),
                rule(
                    "If you are right, you are safe for the rest of the round. If not, you play "
                    "on, and everybody knows your cards."
                ),
                ruling("A toad’s cards stay out of play until the next deal."),
                ruling(
                    "There is no limit to a hand, and you may discard the card that you have just "
                    "taken."
                ),
                ruling(
                    "An empty stock is made again from the discards under the top one. If there "
                    "are none, nobody can draw, and a gap among the face-up cards stays for the "
                    "round."
                ),
            ],
        ),
        Section(
            _("Lives"),
            [
                rule(
                    "When only one player is not a toad, the round ends, and that player puts a "
                    "life in the pot."
                ),
                rule(
                    "To pass is to take nothing and discard nothing. When all who are still "
                    "playing pass in a row, each of them loses a life."
                ),
                ruling(
                    "A card taken or discarded ends a run of passes, and so does a true claim. A "
                    "false claim does not."
                ),
                ruling(
                    "Once all who are still playing have had 20 turns, the round ends as if they "
                    "had passed."
                ),
                rule("A toad of just two tens wins back a lost life."),
                ruling("The referee gives it without being asked."),
            ],
            (Example(_("The best hand of all: safe, and a life back."), hand="TH TS"),),
        ),
        Section(
            _("Winning"),
            [
                rule("With no life left you are out. The last player alive wins."),
                ruling(
                    "The later you go out, the better your place. Players who go out in the same "
                    "round share a place, even the first."
                ),
                ruling(
                    "The lead passes to the next living player in each round. After 40 rounds, "
                    "the living are placed by their lives."
                ),
            ],
        ),
    ],
)
