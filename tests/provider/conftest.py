import pytest
from provider.rig import SANITIZERS, Openssl, build, run
from tiers import some


@pytest.fixture(params=some(["plain", "sanitized"], "plain"))
def openssl(request, tmp_path):
    if request.param == "plain":
        return Openssl(tmp_path, build(), {})
    runtime = run("gcc", "-print-file-name=libasan.so").strip()
    return Openssl(tmp_path, build("openssl-sanitized", SANITIZERS), {"LD_PRELOAD": runtime})
