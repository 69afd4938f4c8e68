from nineTox.rules.knowledge.staff import Contact, contacts
from tests.kit import War, commander, guard, marine


def test_c2_each_lane_costs_a_die_and_an_interdicted_one_cuts_contact():
    war = War(
        "Alba-Brae-Cull-Dun",
        holders="0001",
        units={
            "Cull": [guard()],
            "Brae": [guard(5)],
            "Alba": [guard(3)],
            (1, "Brae-Cull"): [marine()],
        },
        commanders={0: [commander(unit=3), commander("Tace", unit=2, brains=0)]},
    )
    assert contacts(war.view(), 0) == [
        Contact(war.place("Alba"), power=3, distance=0, dice=4, leader=0),
        Contact(war.place("Brae"), power=5, distance=1, dice=3, leader=1),
        Contact(war.place("Cull"), power=2, distance=None, dice=0, leader=None),
    ]
