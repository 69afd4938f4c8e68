"""The Discord webhook, against a mock on loopback."""

import asyncio
import re

import pytest

from nineTox.cli import main
from nineTox.errors import GameError
from nineTox.hosting.announcer import Announcer
from nineTox.hosting.webhook import MAX_WAITING, Webhook, checked_address
from nineTox.paths import home
from nineTox.play.hosted import HostedWar
from nineTox.play.hosted_keyboard import HostedKeyboard
from nineTox.play.keyboard import Keyboard
from nineTox.rules.model import referee as edits
from nineTox.rules.model.orders import (
    Act,
    Appoint,
    Concede,
    DeclinePlayOn,
    EndTurn,
    Prioritise,
    Seal,
)
from nineTox.ui.remote.hosting import Hosting, Wishes
from tests.hosting.discord_mock import TOKEN, Discord
from tests.play.wars import INVADE, host_of


@pytest.fixture
def discord():
    mock = Discord()
    yield mock
    mock.close()


def sent(discord, *contents):
    webhook = Webhook(discord.address, retry_seconds=(0.01, 0.01))
    for each in contents:
        webhook.post(each)
    webhook.close(10)
    return webhook


def test_a_burst_arrives_in_order_and_never_passes_the_rate_limit(discord):
    sent(discord, *map(str, range(12)))
    assert discord.contents == [*map(str, range(12))] and set(discord.statuses) == {200}
    assert all(post["allowed_mentions"] == {"parse": []} for post in discord.posts)


@pytest.mark.parametrize(
    ("script", "arrive", "requests"),
    [
        ([429], ["a", "b"], 3),  # an early retry would get another 429
        ([502, 502], ["a", "b"], 4),
        ([502, 502, 502], ["b"], 4),
        ([400], ["b"], 2),
        ([302], ["b"], 2),
        ([404], [], 1),
        ([401], [], 1),
    ],
)
def test_each_error_is_met_as_discord_asks(discord, caplog, script, arrive, requests):
    discord.script = script
    webhook = sent(discord, "a", "b")
    assert (discord.contents, len(discord.statuses)) == (arrive, requests)
    assert bool(caplog.text) == (len(arrive) < 2) and TOKEN not in caplog.text + webhook.trouble


def test_a_server_that_is_gone_loses_the_post_and_says_so(caplog):
    (discord := Discord()).close()
    assert "could not be reached" in sent(discord, "a").trouble and TOKEN not in caplog.text


def test_while_discord_is_silent_only_so_much_waits_and_only_the_last_call(discord):
    discord.answering.clear()
    discord.limit, webhook = 100, Webhook(discord.address)
    for number in range(100):
        webhook.post(str(number))
        webhook.call(f"call {number}")
    discord.answering.set()
    webhook.close(10)
    assert discord.contents[-2:] == ["99", "call 99"] and len(discord.posts) <= MAX_WAITING + 2


@pytest.mark.parametrize(
    "typed",
    [
        f"http://discord.com/api/webhooks/1/{TOKEN}",
        f"https://discord.com.example/api/webhooks/1/{TOKEN}",
        f"https://discord.com/channels/1/{TOKEN}",
        "",
    ],
)
def test_what_is_no_webhook_is_refused_without_being_quoted(typed):
    with pytest.raises(GameError, match="begins with") as refusal:
        checked_address(typed)
    assert TOKEN not in refusal.value.message


def test_an_address_is_taken_as_it_is_pasted():
    address = f"https://discord.com/api/webhooks/1/{TOKEN}?thread_id=5"
    assert checked_address(f" {address}\r\n") == address


async def posts_of(discord, orders, players=("human:Anna", "human:Ben"), present=()):
    """What is posted in a war with these orders."""
    war = HostedWar(Keyboard.of_owner(host_of(players=players)))
    for side in present:
        HostedKeyboard(war, side).arrive()
    announcer = Announcer(war, webhook := Webhook(discord.address))
    webhook.call = lambda words: words and webhook.post(words)  # so that none replaces another
    for order in orders:
        await asyncio.sleep(0)
        war.host.give(order)
    await asyncio.sleep(0)
    await announcer.close()
    assert TOKEN.encode() not in war.path.read_bytes()
    war.close()
    posts, discord.posts = discord.contents, []
    return posts


async def test_a_war_posts_each_turn_each_rounds_recap_and_its_end(discord):
    orders = [EndTurn(), EndTurn(), Concede(), DeclinePlayOn()]
    posts = await posts_of(discord, orders, present=(0, 1))
    calls = [re.search(r"round (\d)\. Your move, \*\*(\w+)", each) for each in posts]
    assert [it and it.groups() for it in calls] == [
        *[("1", "Anna"), ("1", "Ben"), None],
        *[("2", "Anna"), None],
    ]
    assert "round 1\n" in posts[2] and "Blue won by concession" in posts[4]


@pytest.mark.parametrize(("present", "calls"), [((0, 1), 1), ((0,), 2)])
async def test_a_battle_calls_only_somebody_who_is_away(discord, present, calls):
    posts = await posts_of(discord, [INVADE], present=present)
    assert len(posts) == calls and ("a strategy at Brae" in posts[-1]) == (calls == 2)


async def test_posts_hold_no_secret_link_mention_or_markup_of_a_players(discord):
    link = "http://host.example/#abcdefghijklmnopqrstuvwx"
    note = f"@everyone <@1> **see** {link} or abcdefghijklmnopqrstuvwx@host"
    opening = [Appoint(edits.Referee()), Act(edits.Harm(1, 1), note)]
    ending = [EndTurn(), EndTurn(), INVADE]
    secrets = [Prioritise((2,)), Act(edits.Award(0, edits.Boon(20)), "a bribe", 0)]
    players = ("human:`@here`", "human:||Ben||")
    plain = await posts_of(discord, [*opening, *ending, Seal("cautious")], players)
    assert plain == await posts_of(
        discord, [*opening, *secrets, *ending, Seal("aggressive")], players
    )
    posted = "\n".join(plain)
    assert r"\*\*see\*\*" in posted and not re.search(r"(?<!\\)[`<@|]|@everyone|@here", posted)
    assert "host" not in posted and "abcdef" not in posted


async def test_a_war_goes_on_while_discord_does_not_answer(discord):
    discord.answering.clear()
    war = HostedWar(Keyboard.of_owner(host_of()))
    announcer = Announcer(war, Webhook(discord.address))
    for _ in range(6):
        war.host.give(EndTurn())
        await asyncio.sleep(0)
    assert war.log.state.round == 4 and not discord.posts
    discord.answering.set()
    await announcer.close()
    war.close()
    assert sum("Score: " in each for each in discord.contents) == 3


async def test_a_hosted_war_keeps_its_webhook_in_private_until_it_is_turned_off(discord):
    host = host_of()
    for wishes in (Wishes(webhook=discord.address), Wishes(), Wishes(webhook="")):
        hosting = Hosting(war := HostedWar(Keyboard.of_owner(host)))
        await hosting.start(wishes)
        await asyncio.sleep(0)
        holding = [
            it for it in home().rglob("*") if it.is_file() and TOKEN.encode() in it.read_bytes()
        ]
        assert [it.stat().st_mode & 0o77 for it in holding] == [0] * (wishes.webhook != "")
        await hosting.stop()
        war.stop()
    assert len(discord.posts) == 2


def test_the_command_reads_a_webhook_from_a_file_and_does_not_quote_a_bad_one(tmp_path, capsys):
    (file := tmp_path / "webhook.txt").write_text(f"\ufeffhttps://discord.com/{TOKEN}\r\n", "utf-8")
    assert main(["host", "skirmish", "--headless", "--webhook", str(file)]) == 1
    error = capsys.readouterr().err
    assert "begins with" in error and TOKEN not in error
