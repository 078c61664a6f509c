"""The stand-in torch must refuse what real torch does. test_real_torch.py gives the real one the same cases."""

from support.program import ROOT


def test_it_refuses_each_misuse(gpu_pc, env):
    done = gpu_pc.python(env, ROOT / "tests/support/refusals.py")
    assert done.stdout == "[]\n", done.stderr


def test_it_keeps_the_devices_apart(gpu_pc, env):
    for code, error in (("x.to('cuda') + x", "same device"), ("x.to('cuda').numpy()", "cpu() first")):
        assert error in gpu_pc.python(env, "-c", f"import torch; x = torch.randn(2, 2); {code}").stderr
