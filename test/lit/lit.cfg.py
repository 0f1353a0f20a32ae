import os

import lit.formats

binaries: str = lit_config.params["binaries"]

config.name = "clmend"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cl", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["output"]

project: str = os.path.dirname(os.path.dirname(config.test_source_root))
config.environment["PATH"] = os.pathsep.join(
    [binaries, os.path.join(project, "test", "tools"), lit_config.params["llvm"], os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
config.substitutions += [
    ("%{project}", project),
    ("%{build}", os.path.dirname(binaries)),
    # %{exits N} COMMAND: passes only if COMMAND ends with status N.
    (r"%{exits (\d+)}", r"""sh -c '"$@"; test $? -eq \1' exits"""),
    # %{on DRIVER} FILE: runs a self-checking kernel on that driver, with no clmend.
    (r"%{on (\w+)}", r"with-driver \1 run-kernel"),
    # %{through DRIVER FLAGS} FILE: the same under `clmend run FLAGS`.
    (r"%{through (\w+)([^}]*)}", r"with-driver \1 clmend run\2 -- run-kernel"),
]
