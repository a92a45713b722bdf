"""PlatformIO's entry: an ordinary firmware project, or recipes that fourqbench sends."""

import sys
from pathlib import Path

from SCons.Script import DefaultEnvironment

env = DefaultEnvironment()
platform = Path(env.PioPlatform().get_dir())
sys.dont_write_bytecode = True
sys.path.insert(0, str(platform / "builder"))
if (platform.parent / "fourqbench").is_dir():  # a checkout's platform uses that checkout's package
    sys.path.insert(0, str(platform.parent))

if env.GetProjectOption("custom_recipes", ""):
    from steps import follow_recipes

    follow_recipes(env)
else:
    from program import build_program
    from upload import add_upload_target

    image = env.GetProjectOption("custom_image", "")  # built already, and only to be flashed
    add_upload_target(env, env.File(f"$PROJECT_DIR/{image}") if image else build_program(env))
