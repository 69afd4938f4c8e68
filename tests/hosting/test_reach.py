"""The rules on addresses. They are given as text: none is bound or contacted."""

import pytest

from nineTox.errors import GameError
from nineTox.hosting.reach import Place, Reach, checked_address, checked_host, checked_url
from nineTox.hosting.web import is_own_page

HOME, VPN, PUBLIC, PUBLIC_6 = "192.168.1.5", "100.101.2.3", "203.0.113.7", "2001:db8::7"
OWN = [PUBLIC, HOME, VPN, PUBLIC_6]
TUNNEL = "https://war.example.org/"


@pytest.mark.parametrize(
    ("listen", "served_on", "ssh_host", "web_words", "ssh_words"),
    [
        ("127.0.0.1", ["127.0.0.1"], "127.0.0.1", "only this machine", "only this machine"),
        (HOME, [HOME, "127.0.0.1"], HOME, "private networks, unencrypted", "private networks"),
        (VPN, [VPN, "127.0.0.1"], VPN, "private networks, unencrypted", "private networks"),
        (PUBLIC, ["127.0.0.1"], PUBLIC, "until you give a tunnel's https", "the internet"),
        (f"::ffff:{PUBLIC}", ["127.0.0.1"], PUBLIC, "only this machine", "the internet"),
        ("::", ["127.0.0.1"], PUBLIC_6, "only this machine", "the internet"),
        ("0.0.0.0", [HOME, VPN, "127.0.0.1"], PUBLIC, "private networks", "the internet"),
    ],
)
def test_the_page_is_never_served_or_offered_in_the_clear_on_a_public_address(
    listen, served_on, ssh_host, web_words, ssh_words
):
    reach = Reach(Place(listen, 80, 22), OWN)
    assert (reach.web_addresses, reach.ssh_host) == (served_on, ssh_host)
    assert reach.page == f"http://{served_on[0]}:80/"
    assert web_words in reach.sentences[0] and ssh_words in reach.sentences[1]


def test_links_name_the_tunnel_and_the_machine_as_the_host_gives_them():
    reach = Reach(Place(url=TUNNEL, ssh_host="war.example.org"), OWN)
    assert (reach.page, reach.ssh_host) == (TUNNEL, "war.example.org")
    assert TUNNEL in reach.sentences[0] and reach.web_addresses == ["127.0.0.1"]


def test_addresses_are_taken_as_people_type_them():
    assert checked_url(" HTTPS://War.example.org:443 ") == TUNNEL
    assert checked_url("https://example.org:8443/Our/war") == "https://example.org:8443/Our/war/"
    assert checked_address("LocalHost") == "127.0.0.1"


@pytest.mark.parametrize(
    ("check", "typed"),
    [
        *((checked_url, each) for each in ("http://example.org", "example.org", f"{TUNNEL}#a")),
        *((checked_host, each) for each in ("-oProxyCommand=x", "a b", "a;b")),
        (checked_address, "example.org"),
    ],
)
def test_a_bad_address_is_refused_by_name(check, typed):
    with pytest.raises(GameError, match=typed):
        check(typed)


@pytest.mark.parametrize(
    ("origin", "host", "is_own"),
    [
        ("http://127.0.0.1:80", "127.0.0.1:80", True),
        ("http://localhost:80", "localhost:80", True),
        ("https://war.example.org", "127.0.0.1:80", True),
        ("http://war.example.org", "127.0.0.1:80", False),
        ("http://127.0.0.1:81", "127.0.0.1:80", False),
        ("http://other.example:80", "other.example:80", False),  # a name made to point here
        ("null", "127.0.0.1:80", False),
        ("http://[", "127.0.0.1:80", False),
    ],
)
def test_only_the_wars_own_page_may_connect(origin, host, is_own):
    assert is_own_page(origin, host, TUNNEL) == is_own
