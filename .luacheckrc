std = "lua54"
max_line_length = 120
read_globals = { "camera", "cutscene", "dialogue", "events", "flags" }
-- These golden cases are faulty on purpose.
exclude_files = { "tests/golden/fail_*/**" }

files["cli/lua/guards.lua"].globals = { "_G", "coroutine", "math",   "pairs", "table", "xpcall" }
files["cli/lua/house_rules/rules.lua"].globals = { "next", "rule" }
files["cli/lua/testing/testing.lua"].globals = { "expect", "test", "world" }
files["samples/game"].globals = { "journal", "on_event", "write_journal" }
files["samples/rules"].read_globals = { "rule" }
files["samples/tests"] = {
  globals = { "carries", "write_journal" },
  read_globals = { "expect", "journal", "test", "world" },
}
files["tests/frozen"] = { globals = { "on_event", "remember" }, read_globals = { "expect", "rule", "test", "world" } }
files["tests/outside"].read_globals = { "vim" }
files["schemas/lua"] = {
  globals = { "camera", "cutscene", "dialogue", "events", "expect", "flags", "on_event", "rule", "test", "world" },
  unused_args = false,
}
