"""Keys: where they are kept, which war they belong to, and what a wrong one gets."""

import asyncio
import logging
import shutil
import stat
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from msgspec.structs import replace
from websockets import InvalidStatus

from nineTox.errors import GameError
from nineTox.hosting import web
from nineTox.hosting.sessions import Goodbye
from nineTox.paths import hosting_folder
from nineTox.play import library
from nineTox.play.hosted import WATCHER
from nineTox.rules.model.orders import EndTurn
from tests.hosting.discord_mock import Discord
from tests.hosting.kit import Guest, at_the_map, hosted, until


def links_of(hosting):
    return [hosting.link(member) for member in hosting.members]


def keys_of(hosting):
    return {link.url.partition("#")[2] for link in links_of(hosting)}


async def status_of(url):
    try:
        return (await asyncio.to_thread(build_opener(ProxyHandler({})).open, url)).status
    except HTTPError as error:
        return error.code


async def test_links_outlive_a_restart_and_a_new_name_and_a_copy_has_its_own(home):
    async with hosted(clock=600) as first:
        links, keys, save = links_of(first), keys_of(first), first.war.path
    assert len(keys) == 5 and all(len(key) == 24 for key in keys)
    holders = [
        file
        for file in home.rglob("*")
        if file.is_file() and any(key.encode() in file.read_bytes() for key in keys)
    ]
    assert holders == list(hosting_folder().iterdir())
    assert sys.platform == "win32" or stat.S_IMODE(holders[0].stat().st_mode) == 0o600

    save = library.rename(save, "Another name")
    async with hosted(save=save, place={"port": 0, "ssh_port": 0}) as again:
        assert (links_of(again), again.war.clock) == (links, 600)
        async with hosted(save=shutil.copy(save, home / "copy.9tox")) as copy:
            assert not keys & keys_of(copy)
            assert await (await Guest(f"{copy.links.reach.page}#{min(keys)}").join()).goodbye()


@pytest.mark.parametrize("delete", [library.delete, Path.unlink])
async def test_a_new_war_with_the_seed_and_name_of_a_deleted_one_has_links_of_its_own(delete):
    async with hosted() as first, hosted() as other:
        keys, kept, save = keys_of(first), links_of(other), first.war.path
    delete(save)
    assert len([*hosting_folder().iterdir()]) == (1 if delete is library.delete else 2)
    async with hosted() as new, hosted(save=other.war.path) as again:
        assert new.war.path == save and not keys & keys_of(new)
        assert links_of(again) == kept


async def test_going_back_to_an_earlier_save_is_told_to_all():
    async with hosted() as hosting:
        save, earlier = hosting.war.path, hosting.war.path.read_bytes()
        hosting.war.host.give(EndTurn())
    for has_gone_back in (False, True):
        async with hosted(save=save) as hosting:
            told = [line.words for line in hosting.war.chat.read_by(None)]
            assert any("gone back to an earlier save" in line for line in told) == has_gone_back
        save.write_bytes(earlier)


async def test_a_damaged_file_of_keys_is_named_and_kept():
    async with hosted() as hosting:
        save, file = hosting.war.path, next(hosting_folder().iterdir())
    file.write_bytes(damaged := file.read_bytes()[:-9])
    with pytest.raises(GameError, match=f"{file.name} is damaged"):
        async with hosted(save=save):
            pass
    assert file.read_bytes() == damaged


async def test_a_wrong_key_and_another_sites_page_learn_nothing(monkeypatch):
    async with hosted() as hosting:
        url, page = hosting.link(0).url, hosting.links.reach.page
        for wrong in (url[:-1], url[:-1] + "1", f"{page}#", f"{page}#é"):
            guest = await Guest(wrong).join()
            assert await guest.goodbye() == Goodbye.UNKNOWN.value
            assert (guest.received, guest.answer) == (b"", None)
        with pytest.raises(InvalidStatus, match="403"):
            await Guest(url).join(origin="https://other.example")
        assert not hosting.war.connected(0)
        paths = ("", "xterm.js", "../web.py", "%2e%2e/web.py", hosting.war.path.name)
        assert [await status_of(page + each) for each in paths] == [200, 200, 404, 404, 404]
        monkeypatch.setattr(web, "is_private", lambda _: False)  # as if a router had let it in
        assert await status_of(page) == 403


async def test_the_host_of_a_headless_war_replaces_a_leaked_link_by_its_own(caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "websockets.client")
    async with hosted() as hosting:
        leaked, others = hosting.link(0), links_of(hosting)[1:]
        thief, host = await at_the_map(leaked), await Guest(hosting.link("host").url).join()
        await host.sees("Anna (League)   connected")
        await host.press("r")
        await host.sees("Replace this link?")
        await host.press("y")
        assert await thief.goodbye() == Goodbye.REPLACED.value
        assert await (await Guest(leaked.url).join()).goodbye() == Goodbye.UNKNOWN.value
        await host.sees(hosting.link(0).url)
        assert hosting.link(0) != leaked and links_of(hosting)[1:] == others
        assert not any(key in caplog.text for key in {thief.key, *keys_of(hosting)})

        await host.press("a", "\r")
        await host.sees("Have an AI stand in")
        await asyncio.sleep(0.15)  # or Enter would count as held down
        await host.press("\r")
        await until(lambda: hosting.war.log.state.turn == 1, lambda: host.text)
        await host.press("x")
        await host.sees("Stop hosting?")
        await host.press("y")
        await asyncio.wait_for(hosting.run(), 20)


async def test_moving_to_other_ports_keeps_the_guests_and_a_port_in_use_changes_nothing():
    async with hosted() as hosting, hosted() as other:
        guest, place = await at_the_map(hosting.link(WATCHER)), hosting.links.place
        with pytest.raises(GameError, match=f"port {other.links.place.ssh_port} .* in use"):
            await hosting.move(replace(place, ssh_port=other.links.place.ssh_port))
        assert hosting.links.place == place and await status_of(guest.page) == 200
        await hosting.move(replace(place, url="https://war.example.org/"))
        assert hosting.link(WATCHER).url == f"https://war.example.org/#{guest.key}"
        await guest.press("9")
        await guest.sees("The race")


async def test_a_webhook_is_told_whose_move_it_is_and_is_remembered():
    discord = Discord()
    try:
        async with hosted(webhook=discord.address) as hosting:
            await until(lambda: discord.contents)
        async with hosted(save=hosting.war.path) as hosting:
            hosting.war.host.give(EndTurn())
            await until(lambda: "Ben" in discord.contents[-1])
    finally:
        discord.close()
    assert "Anna" in discord.contents[0]
