"""The link layer, against sums worked by hand. Charges are in µC: milliseconds times mA."""

import pytest
from device_energy import comparisons
from pydantic import ValidationError

from fourqbench import paths
from fourqbench.energy.catalog import Catalog
from fourqbench.energy.link import LinkSettings, Traffic, open_link
from fourqbench.energy.radio import Radio

CATALOG = Catalog()
RELEASED = Catalog([paths.ROOT / "tests/compatibility/e5b646e/energy_models"])
NRF_WAKE = 1.5 * 0.58 + 0.299 * 3.3
CC2420_WAKE = 1.3 * 0.426 + 0.192 * 18.8
HOUR = 3600


def link(radio, loss=0.0, catalog=CATALOG, **settings):
    return open_link(catalog.get(Radio, radio), LinkSettings.model_validate(settings), loss)


def charge(one, size, sending=True):
    joules = one.transfer(size, sending).joules
    return pytest.approx(joules / one.radio.voltage.value * 1e6)


def idle_microamperes(one):
    return pytest.approx(one.idle().watts / one.radio.voltage.value * 1e6)


@pytest.mark.parametrize(
    ("radio", "size", "frames", "air_bytes"),
    [
        ("zigbee", 0, 0, 0),
        ("zigbee", 82, 1, 133 + 11),
        ("zigbee", 83, 2, 133 + (3 + 53) + 22),
        ("zigbee", 160, 2, 2 * (133 + 11)),
        ("zigbee-open", 100, 1, 133 + 11),
        ("ieee802154", 106, 1, 133 + 11),
        ("ble", 20, 1, 41 + 10),
        ("ble", 21, 2, 21 + 2 * (21 + 10)),
        ("ble-long", 244, 1, 265 + 10),
        ("ble-long", 245, 2, 245 + 2 * (21 + 10)),
        ("lora-sf12", 51, 1, 64),
        ("lora-sf12", 52, 2, 64 + (4 + 16)),
        ("lora-sf7", 242, 1, 255),
        ("lora-sf7", 243, 2, 255 + (4 + 16)),
    ],
)
def test_framing(radio, size, frames, air_bytes):
    sent = link(radio).transfer(size, sending=True)
    assert (sent.frames, sent.air_bytes) == (frames, air_bytes)


def test_a_connection_event():
    listening = 0.140 + 0.016 + 0.024 + 0.080 + 0.150  # ramp, jitter, drift, packet, gap
    event = NRF_WAKE + listening * 6.26 + 0.080 * 6.4
    assert idle_microamperes(link("ble", connection_interval="200 ms")) == event / 0.2


def test_a_notification_takes_the_place_of_an_empty_packet():
    assert charge(link("ble"), 20) == (0.328 - 0.080) * 6.4
    assert charge(link("ble"), 20, sending=False) == (0.328 - 0.080) * 6.26
    second = 0.328 * 6.4 + (0.080 + 0.300) * 6.26
    assert charge(link("ble"), 40) == (0.328 - 0.080) * 6.4 + second
    assert charge(link("ble", loss=0.5), 20) == (0.328 - 0.080) * 6.4 + second
    assert charge(link("ble-2m"), 244) == (266 - 11) * 0.004 * 6.4


def test_advertising():
    beacon = link("ble", advertising_interval="995 ms")
    assert idle_microamperes(beacon) == NRF_WAKE + 3 * (0.376 * 6.4 + 0.330 * 6.26)
    assert charge(beacon, 24) == 0
    set_up = 0.352 * 6.26 + 10 * (NRF_WAKE + 0.386 * 6.26 + 0.080 * 6.4)
    assert charge(beacon, 20, sending=False) == set_up + (0.328 - 0.080) * 6.26
    assert not beacon.breaches([Traffic(24, True, 0.995)])
    assert "does not fit in one advertisement" in beacon.breaches([Traffic(24, True, 0.5)])[0]
    assert "connection of its own" in beacon.notes([Traffic(25, True, 60)])[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"connection_interval": "7 ms"}, "7.5 ms to 4 s"),
        ({"connection_interval": "5 s"}, "7.5 ms to 4 s"),
        ({"advertising_interval": "11 s"}, "20 ms to 10.24 s"),
    ],
)
def test_intervals_that_bluetooth_lacks(settings, message):
    with pytest.raises(ValueError, match=message):
        link("ble", **settings)


def test_settings():
    with pytest.raises(ValidationError, match="not both"):
        link("ble", connection_interval="1 s", advertising_interval="1 s")
    assert "US915," in link("lora-sf7", region="us 915").idle().phrase
    stray = link("zigbee", connection_interval="1 s")
    assert stray.notes([]) == ["connection_interval has no effect on this radio."]


@pytest.mark.parametrize(("radio", "interval"), [("ble", "1 s"), ("zigbee", "7.5 s")])
def test_an_unspecified_link_is_typical_and_says_so(radio, interval):
    idle = link(radio).idle()
    assert idle.watts > 0
    assert f"every {interval} (a typical interval)" in idle.phrase


def test_zigbee():
    access, answer = 3.5 * 0.320 + 0.128, 2 * 0.192 + 0.352
    poll = (access + answer) * 18.8 + 0.576 * 17.4
    frame = (access + answer) * 18.8 + (40 + 51) * 0.032 * 17.4
    assert idle_microamperes(link("zigbee", poll_interval="2 s")) == (CC2420_WAKE + poll) / 2
    assert charge(link("zigbee"), 40) == CC2420_WAKE + frame
    assert charge(link("zigbee", loss=0.2), 40) == CC2420_WAKE + frame / 0.8
    fetched = (access + 2 * 0.192 + (40 + 51) * 0.032) * 18.8 + 0.352 * 17.4
    assert charge(link("zigbee"), 40, sending=False) == CC2420_WAKE + poll + fetched
    assert CATALOG.get(Radio, "zigbee").sleep_watts() == pytest.approx(0.02e-6 * 3)


def test_a_parent_keeps_a_message_for_under_eight_seconds():
    command, question = Traffic(8, False, HOUR), Traffic(8, True, HOUR)
    assert not link("zigbee").breaches([command])
    assert not link("zigbee", poll_interval="1 min").breaches([question, command])
    assert "7.68 s" in link("zigbee", poll_interval="1 min").breaches([command])[0]
    assert "longer than" in link("zigbee", poll_interval="1 ms").breaches([])[0]


@pytest.mark.parametrize(("radio", "milliseconds"), [("lora-sf7", 71.936), ("lora-sf12", 1810.432)])
def test_lora_time_on_air(radio, milliseconds):
    assert CATALOG.get(Radio, radio).seconds(32) * 1e3 == pytest.approx(milliseconds, abs=1e-9)


# An empty window: 1 ms of waking, then 24 symbols at SF7 or 6 at SF12.
SF7_WINDOW, SF12_WINDOW = (1 + 24 * 1.024) * 11.5, (1 + 6 * 32.768) * 11.5
SF7_UPLINK = 11.5 + 71.936 * 38.9  # of 19 bytes


def test_an_unconfirmed_uplink_opens_two_windows_and_is_never_resent():
    assert charge(link("lora-sf7"), 19) == SF7_UPLINK + SF7_WINDOW + SF12_WINDOW
    assert charge(link("lora-sf12"), 19) == 11.5 + 1810.432 * 38.9 + 2 * SF12_WINDOW
    lossy = link("lora-sf7", loss=0.1)
    assert charge(lossy, 19) == SF7_UPLINK + SF7_WINDOW + SF12_WINDOW
    assert "not sent again" in lossy.notes([Traffic(19, True, HOUR)])[0]
    assert lossy.idle().watts == 0


def test_a_network_may_have_a_faster_second_window():
    faster = link("lora-sf7", rx2_spreading_factor=9)
    assert charge(faster, 19) == SF7_UPLINK + SF7_WINDOW + (1 + 9 * 4.096) * 11.5
    assert "second window at SF9" in faster.idle().phrase


def test_a_shorter_advertisement_costs_less_and_carries_less():
    full = link("ble", advertising_interval="1 s")
    short = link("ble", advertising_interval="1 s", advertising_data="15 B")
    saved = full.idle().event_joules - short.idle().event_joules
    assert saved == pytest.approx(3 * 16 * 8e-6 * 6.4e-3 * 3)
    assert short.transfer(8, sending=True).joules == 0 < short.transfer(9, sending=True).joules
    assert not short.notes([])
    with pytest.raises(ValueError, match="up to 31 bytes"):
        link("ble", advertising_interval="1 s", advertising_data="32 B")
    with pytest.raises(ValueError, match="needs advertising_interval"):
        link("ble", advertising_data="8 B")


def test_a_confirmed_uplink_is_answered_and_resent():
    answered = SF7_UPLINK + (1 + 41.216) * 11.5
    assert charge(link("lora-sf7", confirmed=True), 19) == answered
    lost = SF7_UPLINK + SF7_WINDOW + SF12_WINDOW
    assert charge(link("lora-sf7", loss=0.5, confirmed=True), 19) == answered + lost


def test_each_downlink_after_the_first_needs_an_uplink():
    full, fetch = 2793.472 * 11.5, 2 * 11.5 + 1155.072 * 38.9  # 64 bytes down; 12 bytes up
    assert charge(link("lora-sf12"), 51, sending=False) == full
    assert charge(link("lora-sf12"), 96, sending=False) == 2 * full + fetch
    assert "only receive after" in link("lora-sf12").breaches([Traffic(8, False, HOUR)])[0]


def test_the_duty_cycle():
    slow = link("lora-sf12")
    assert not slow.breaches([Traffic(19, True, 182)])
    assert "1.01% of the time, and EU868 allows 1%" in slow.breaches([Traffic(19, True, 180)])[0]
    update = [Traffic(8, True, HOUR), Traffic(200_000, False, 30 * 24 * HOUR)]
    assert not slow.breaches(update)
    assert "4,167 frames" in slow.notes(update)[0]
    assert "over 5.57 days" in slow.notes(update)[1]


def test_north_america():
    fast = link("lora-sf7", region="US915")
    windows = (1 + 83 * 0.256) + (1 + 7 * 8.192)  # at 500 kHz
    assert charge(fast, 19) == SF7_UPLINK + windows * 11.5
    assert not fast.breaches([Traffic(19, True, 3)])
    assert "no uplink at SF12" in link("lora-sf12", region="US915").breaches([])[0]


def test_radio_files_without_a_protocol_keep_their_meaning():
    data, ack, gaps = 24 * 0.008, 10 * 0.008, 0.300
    ble = link("ble", catalog=RELEASED)
    assert charge(ble, 10) == data * 4.8 + (ack + gaps) * 4.6
    assert charge(ble, 10, sending=False) == ack * 4.8 + (data + gaps) * 4.6
    assert not ble.idle().watts
    assert charge(link("lora-sf12", 0.5, RELEASED), 32) == 2 * 1810.432 * 29
    assert link("lora-sf12", catalog=RELEASED).transfer(256, sending=True).air_bytes == 256


def test_keys_added_to_a_shipped_radio_keep_their_meaning(tmp_path):
    (tmp_path / "r.yaml").write_text("extends: lora-sf7\nframe_overhead: 13 B\nack: 12 B\n")
    answered = charge(link("lora-sf7", confirmed=True), 19).expected
    assert charge(link(str(tmp_path / "r.yaml")), 19) == answered


def close(catalog):
    measured = (one for one in comparisons(catalog) if one.figure.measured)
    return [one.protocol for one in measured if abs(one.error) <= 0.2]


@pytest.mark.parametrize("protocol", ["Bluetooth", "802.15.4", "LoRaWAN"])
def test_two_published_devices_are_within_a_fifth(protocol):
    assert close(CATALOG).count(protocol) >= 2


def test_the_published_devices_catch_a_link_that_is_free_when_idle(tmp_path):
    (tmp_path / "radios").mkdir()
    (tmp_path / "radios/ble.yaml").write_text("extends: ble\nble: null\n")
    assert "Bluetooth" not in close(Catalog([tmp_path]))
