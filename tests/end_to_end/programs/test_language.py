import os
import pty
import re
import subprocess

import pytest

CHINESE = re.compile("[\u4e00-\u9fff]")


def without_words(value):
    if isinstance(value, dict):
        words = ("message", "next", "reason", "summary")
        return {key: None if key in words else without_words(each) for key, each in value.items()}
    return [without_words(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("wishes", [[], ["--torch", "2.15"]])
def test_keys_and_codes_are_the_same_in_both_languages(gpu_pc, wishes):
    english, chinese = (gpu_pc("plan", *wishes, "--language", language) for language in ("en", "zh"))
    assert (english.status, without_words(english)) == (chinese.status, without_words(chinese))
    assert all(CHINESE.search(each["message"]) for each in chinese["rejected"] + chinese["notes"])
    assert not CHINESE.search(str(dict(english)))


def test_the_system_chooses_the_language_of_qts_own_words_too(linux):
    linux.env |= {"LANGUAGE": "zh_CN", "LC_ALL": "zh_CN.UTF-8"}
    assert CHINESE.search(linux("plan", "--nonsense")["error"]["message"])
    assert not CHINESE.search(linux("plan", "--nonsense", "--language", "en")["error"]["message"])


@pytest.mark.wine
def test_a_console_in_code_page_936_shows_chinese(windows, tmp_path):
    program = windows.path(windows.command[-1])
    (tmp_path / "show.bat").write_text(f'@chcp 936\r\n@"{program}" --help --language zh\r\n')
    screen, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    subprocess.run(windows.on_this_system(["cmd", "/c", "show.bat"]), env=windows.env, cwd=tmp_path, **streams)
    shown = re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\s", "", os.read(screen, 1 << 16).decode(errors="replace"))
    os.close(terminal)
    os.close(screen)
    assert "936" in shown
    assert "显卡" in shown
