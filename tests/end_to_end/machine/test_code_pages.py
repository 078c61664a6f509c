"""Text that is not UTF-8."""

from support import wheels
from support.environments import site


def test_an_existing_python_reads_its_files_in_the_users_code_page(gpu_pc, env, server):
    # As a .pth file in GBK ends Python 3.9 when UTF-8 is forced.
    (site(env) / "course.pth").write_text("# 课程\nimport os; 'PYTHONUTF8' in os.environ and os._exit(1)\n")
    assert gpu_pc("verify", "--prefix", env).status == 0
    server.publish("/simple", *wheels.source_package("built"))
    assert gpu_pc("install", "--prefix", env, "--with", "built", "--yes").outcome == (0, None)


def test_a_build_reads_its_readme_as_utf_8_where_that_is_safe(gpu_pc, env, server):
    server.publish("/simple", *wheels.source_package("built", build="import sys; assert sys.flags.utf8_mode"))
    gpu_pc.env["LC_ALL"] = "C.UTF-8"
    assert gpu_pc("install", "--prefix", env, "--with", "built", "--yes").outcome == (0, None)


def test_a_log_in_gbk_is_read_as_far_as_it_is_ascii(linux, tmp_path):
    for text, code in (("'conda' 不是内部或外部命令", "conda-not-initialised"), ("我的训练很慢", None)):
        (tmp_path / "log.txt").write_text(text, encoding="gbk")
        answer = linux("explain", tmp_path / "log.txt")
        assert (answer.codes("causes"), bool(answer.note("not-utf-8"))) == ([code] if code else [], True)
