"""Planning a project on the real index, against uv alone."""

import statistics

from support.program import UV

from .timing import in_fresh_folder, seconds_for

REQUIREMENTS = """torch torchvision numpy scipy pandas matplotlib seaborn scikit-learn scikit-image pillow tqdm pyyaml
requests einops timm transformers datasets accelerate safetensors tensorboard opencv-python h5py omegaconf rich click
imageio networkx sentencepiece psutil tabulate"""


def project_plan():
    def run(program):
        (program.folder / "paper").mkdir()
        (program.folder / "paper/requirements.txt").write_text("\n".join(REQUIREMENTS.split()))
        ours = [*program.command, "plan", "--project", "paper", "--source", "pypi", "--env", "venv"]
        theirs = [UV, "pip", "compile", "--no-cache", "--system-certs", "--python", "/usr/bin/python3"]
        times = [
            (seconds_for(program, ours), seconds_for(program, [*theirs, "paper/requirements.txt"])) for _ in range(3)
        ]
        mine, uvs = map(statistics.median, zip(*times, strict=True))
        print(f"Planning 30 requirements: ours {mine:.1f} s, uv pip compile {uvs:.1f} s, ratio {mine / uvs:.2f}")

    in_fresh_folder(run)
