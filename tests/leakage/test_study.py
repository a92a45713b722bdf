"""Statistics, resuming, clusters and the command line, on a toy whose leaks are known."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from commands import ROOT
from distributed import LocalCluster

from fourqbench import paths
from fourqbench.errors import InputError
from fourqbench.leakage import attack, ttest
from fourqbench.leakage.device import Device
from fourqbench.leakage.settings import LeakageSettings
from fourqbench.leakage.study import point_of, run_study
from fourqbench.leakage.target import find_target, load_target
from fourqbench.leakage.thumb import LeakageError

LEAKY = ROOT / "tests" / "fixtures" / "leaky"


def toy(**changes):
    return LeakageSettings(**{"scheme": str(LEAKY), "traces": 2000, **changes})


@pytest.fixture(autouse=True)
def chunks(tmp_path, monkeypatch):
    """Each test has its own finished chunks, and shares the builds."""
    folder = ttest.Campaign.folder.func

    def moved(campaign):
        return tmp_path / "chunks" / folder(campaign).relative_to(paths.cache_dir())

    monkeypatch.setattr(ttest.Campaign, "folder", property(moved))
    return tmp_path / "chunks"


@pytest.fixture(scope="module")
def device():
    folder = find_target(str(LEAKY))
    return Device(load_target(folder), point_of(folder, toy()), [0, 1], "hw", 4.0)


def t_of(settings, **how):
    return run_study(settings, **how).experiments[0].detection.t


@pytest.mark.parametrize("model", ["hw", "hd"])
def test_the_mask_stops_the_leak_and_the_attack(model):
    bare, masked = run_study(toy(model=model, iterations="3, 1")).experiments
    assert bare.places
    assert [(d.iteration, d.best, d.recovered) for d in bare.digits] == [(1, 2, True), (3, 3, True)]
    assert not any(digit.recovered for digit in masked.digits)
    # The register that held the plain text shows in the distance to what replaces it, if at all.
    assert model == "hd" or not masked.places


@pytest.mark.full
def test_an_unmasked_key_shows_only_when_the_key_varies():
    assert run_study(toy(countermeasures="mask", vary="key")).as_json()["leaks"]
    assert not run_study(toy(countermeasures="mask", vary="text")).as_json()["leaks"]


def test_a_planted_leak_is_found_on_its_line():
    found = run_study(toy(countermeasures="all", options={"fault": "unmasked"})).experiments[0]
    lines = (LEAKY / "loop.c").read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if "the planted leak" in text)
    assert [(p.function, p.samples, p.source) for p in found.places] == [
        ("leaky_step", 2, f"loop.c:{line}")
    ]


@pytest.mark.full
def test_a_secret_branch_gives_no_verdict():
    with pytest.raises(LeakageError, match=r"path depends on the data at pc 0x\w+ in leaky_step"):
        run_study(toy(options={"fault": "branch"}))


def test_a_leak_must_pass_in_both_sets_with_one_sign():
    first, second = np.array([9, 9, 9, -5, 4.4, 6]), np.array([1, -9, 5, -5, 4.4, 20])
    assert ttest.Detection((first + second) / 2**0.5, (first, second)).leaking == [5, 2, 3]


@pytest.mark.parametrize("traces", [200, 5001, 50_000, 51_999, 52_000, 10**7])
def test_chunks_cover_the_traces(traces):
    chunks = ttest.chunks_of(traces)
    assert sum(chunk.traces for chunk in chunks) == traces
    assert min(chunk.traces for chunk in chunks) >= min(traces // 2, 1000)
    assert len({chunk[:2] for chunk in chunks}) == len(chunks)


@pytest.mark.parametrize("on", [(), ("mask",)])
def test_joined_chunks_give_welchs_t_of_all_traces(device, on):
    campaign = ttest.Campaign(device.record(on).source, "text", 7, ttest.engine_version())
    found = ttest.detect(campaign, 110_000, lambda c, todo: (ttest.measure(c, x) for x in todo), id)
    batches = [(t.copy(), c) for x in ttest.chunks_of(110_000) for t, c in campaign.batches(x)]
    traces, classes = (np.concatenate(parts) for parts in zip(*batches, strict=True))
    fixed, random = traces[classes == 0].astype(float), traces[classes == 1].astype(float)
    welch = (fixed.mean(0) - random.mean(0)) / np.sqrt((fixed.var(0) + random.var(0)) / len(fixed))
    assert found.t == pytest.approx(welch, abs=0.03, rel=0.002)
    assert len(np.unique(traces, axis=0)) == len(traces)


def test_the_correlation_is_pearsons(device):
    recording = device.record(())
    with ThreadPoolExecutor(1) as pool:
        attacker = attack.Attacker(device, 1000, 0, pool)
    inputs, replay = recording.source.open()
    noise = np.random.default_rng([0, attack._NOISE])
    traces = np.vstack([replay.traces(b, 4.0, noise) for _, b in attacker._batches(inputs)])
    samples = len(recording.iterations[0])
    pearson = np.corrcoef(attacker._predictions[0].T, traces[:, :samples].T)[:8, 8:]
    assert attacker.attack(recording)[0].correlation == pytest.approx(pearson, abs=0.002)


def test_the_seed_decides_and_the_job_count_does_not(chunks):
    settings = toy(countermeasures="all", traces=160_000, attack_traces=500)
    one = run_study(settings, jobs=1)
    shutil.rmtree(chunks)
    three = run_study(settings, jobs=3)
    assert one.as_json() == three.as_json()
    assert (one.experiments[0].detection.t == three.experiments[0].detection.t).all()
    assert (t_of(replace(settings, seed=1)) != one.experiments[0].detection.t).all()
    assert (t_of(replace(settings, noise=2)) != one.experiments[0].detection.t).all()


def test_an_interrupted_study_resumes(chunks):
    settings = toy(countermeasures="all", traces=200_000, attack_traces=0)
    whole = t_of(settings)
    shutil.rmtree(chunks)
    steps = []

    def interrupt(_, traces):
        steps.append(traces)
        if sum(steps) == 75_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_study(settings, jobs=1, progress=interrupt)
    next(chunks.rglob("*.npy")).write_bytes(b"damaged")
    steps.clear()
    assert (t_of(settings, progress=lambda _, traces: steps.append(traces)) == whole).all()
    assert steps == [50_000] + [25_000] * 6


@pytest.mark.full
def test_a_cluster_equals_a_plain_run(chunks, device):
    settings = toy(countermeasures="none", traces=110_000, attack_traces=0)
    plain = t_of(settings)
    shutil.rmtree(chunks)
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert (t_of(settings, scheduler=cluster.scheduler_address) == plain).all()
    other = ttest.Campaign(device.record(()).source, "text", 0, "another version")
    with pytest.raises(InputError, match=r"a worker's .* differs"):
        ttest.measure(other, ttest.Chunk(0, 0, 100))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"countermeasures": "masc"}, "Did you mean 'mask'"),
        ({"countermeasures": "none,mask"}, "expected none, all, or some of mask"),
        ({"countermeasures": ""}, "expected none, all"),
        ({"traces": 3}, "--traces 3: it must be from 200"),
        ({"attack_traces": -1}, "--attack-traces -1"),
        ({"noise": float("nan")}, "--noise nan"),
        ({"seed": -1}, "--seed -1"),
        ({"model": "power"}, "unknown model 'power'"),
        ({"vary": "point"}, "unknown input to vary 'point'"),
        ({"iterations": "1,1"}, "two different numbers from 0 to 3"),
        ({"iterations": "1,4"}, "two different numbers"),
        ({"options": {"opt": "O9"}}, "opt cannot be 'O9'"),
        ({"scheme": str(LEAKY.parent / "toy")}, "it has no leakage/target.py"),
    ],
)
def test_bad_settings_are_named(changes, message):
    with pytest.raises(InputError, match=message):
        run_study(toy(**changes))


@pytest.mark.full
def test_the_command_prints_and_writes(cli, tmp_path):
    command = ("leakage", "--scheme", LEAKY, "--traces", 500, "--noise", 0, "--out", tmp_path)
    done = cli(*command, "--countermeasures", "ALL", "--json")
    assert (done.returncode, json.loads(done.stdout)["leaks"]) == (0, False)
    done = cli(*command)
    assert "no substitute for a probe" in done.stdout
    assert "2 of 2 digits" in done.stdout
    assert len(json.loads((tmp_path / "leakage.json").read_text())["experiments"]) == 2
    assert (tmp_path / "leakage.html").read_text().count("<svg") == 6
