"""Nothing here dials: the guard is tried with a resolver of our own."""

from contextlib import suppress
from ipaddress import ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.wire.client.endpoint import Endpoint, EndpointError, parse_endpoint
from arena.wire.client.vetting import LOOPBACK, vet

PUBLIC, PUBLIC_V6 = "93.184.216.34", "2606:2800:220:1::1"


def vetted(*addresses, allowed=()):
    return vet(
        Endpoint("bot.example", 50051), allowed, lambda host: list(map(ip_address, addresses))
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("bot.example:50051", "bot.example:50051"),
        ("  Bot.EXAMPLE : 50051/ \n", "bot.example:50051"),
        ("grpc://bot.example:1", "bot.example:1"),
        ("HTTP://bot.example:1/", "bot.example:1"),
        ("grpcs://bot.example:1", "grpcs://bot.example:1"),
        ("https://bot.example/", "grpcs://bot.example:443"),
        ("[2001:DB8:0::1]:50051", "[2001:db8::1]:50051"),
        ("héron.example:1", "xn--hron-bpa.example:1"),
        ("my_bot:50051", "my_bot:50051"),
    ],
)
def test_an_endpoint_may_be_written_as_people_write_it(text, meant):
    assert str(parse_endpoint(text)) == meant


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("bot.example", "add it, as in bot.example:50051"),
        ("http://bot.example", "has no port"),
        ("bot.example:0", "1 to 65535"),
        ("bot.example:65536", "1 to 65535"),
        ("ftp://bot.example:1", "unknown scheme"),
        ("x" * 300, "the limit is 280"),
        pytest.param("é." * 100 + "example:1", "is not a host", id="too long once it is in ASCII"),
        *(
            (text, "write bots.example.org:50051")
            for text in [
                *("", "::1:50051", "bot.example:1/path", "me@bot.example:1", "a b:1", "a..b:1"),
                *(
                    "unix:/run/x.sock",
                    "dns:///a:1",
                    "ipv4:1.2.3.4:1",
                    "a:1,b:2",
                    "[fe80::1%eth0]:1",
                ),
            ]
        ),
    ],
)
def test_anything_else_is_refused_with_the_cure(text, cure):
    with pytest.raises(EndpointError, match=cure):
        parse_endpoint(text)


@given(
    st.text() | st.from_regex(r"(https?://)?[a-zé.:\[\] 0-9]{1,12}:[0-9]{1,5}/?", fullmatch=True)
)
def test_any_text_is_refused_or_means_the_same_when_it_is_stored(text):
    endpoint = None
    with suppress(EndpointError):
        endpoint = parse_endpoint(text)
    assert endpoint is None or parse_endpoint(str(endpoint)) == endpoint


def test_only_vetted_addresses_are_dialled_never_the_name():
    assert vetted(PUBLIC_V6, PUBLIC).target == f"ipv4:{PUBLIC}:50051"
    assert vetted(PUBLIC_V6).target == f"ipv6:[{PUBLIC_V6}]:50051"


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.0.1", "169.254.0.1"),
        *("100.64.0.1", "192.0.0.100", "224.0.0.1", "240.0.0.1", "255.255.255.255"),
        *("::", "::1", "fe80::1", "fc00::1", "fec0::1", "ff0e::1", "2001::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::1"),
    ],
)
def test_one_address_that_is_not_public_spoils_them_all(address):
    with pytest.raises(EndpointError, match="ARENA_ALLOW_NETWORKS"):
        vetted(PUBLIC, address)


@pytest.mark.parametrize("wrapped", ["::ffff:{}", "64:ff9b::{}"], ids=["mapped", "NAT64"])
def test_an_ipv4_address_inside_an_ipv6_one_is_judged_as_itself(wrapped):
    assert vetted(wrapped.format(PUBLIC)).addresses
    assert vetted(wrapped.format("10.1.2.3"), allowed=[ip_network("10.1.0.0/16")]).addresses


def test_the_organisers_networks_pass_and_no_others():
    campus = [ip_network("10.1.0.0/16")]
    assert vetted("10.1.2.3", allowed=campus).target == "ipv4:10.1.2.3:50051"
    assert vetted("::1", allowed=LOOPBACK).target == "ipv6:[::1]:50051"
    with pytest.raises(EndpointError):
        vetted("10.2.0.1", allowed=campus)


def test_an_unknown_name_is_refused():
    with pytest.raises(EndpointError, match="check its spelling"):
        vetted()
