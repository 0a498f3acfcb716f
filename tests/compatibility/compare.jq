# Prints each way in which the text $actual breaks the promise of the text $expected. Both are in
# $format, and $events lists the kinds of event that were released.
#
# Both texts are first read into JSON, with the words that may change blanked. The actual value must
# then have every member of the expected one. Lists must be equally long, except for those that are
# wrapped by `at_least`.

def lines: split("\n") | map(select(. != ""));
def at_least: {at_least: .};
def blank: if type == "string" then "" else . end;
def blank($name): if has($name) then .[$name] |= blank else . end;

# A later release may add warnings, but not errors.
def findings(is_error): {errors: map(select(is_error)), warnings: (map(select(is_error | not)) | at_least)};

# Whether there is help for a fault may change, but not the member or its type.
def has_help: has("help") and (.help | type | IN("string", "null"));

# The words of a house rule are the project's own, and so must stay.
def diagnostic:
  if .rule | startswith("house-") then .
  else blank("message") | .help = has_help | .notes[] |= blank("message") end
  | .notes |= at_least;

def check:
  fromjson
  | (.diagnostics | map(select(.severity == "warning")) | length) as $warnings
  | .warnings |= (. == $warnings)
  | .failures[] |= blank
  | .diagnostics |= (map(diagnostic) | findings(.severity == "error"));

def sarif:
  fromjson
  | walk(if type != "object" then .
         else reduce ("message", "description", "shortDescription", "fullDescription", "help") as $name
           (.; if has($name) then .[$name] |= blank("text") else . end) end)
  | .runs[] |= (
      .tool.driver.rules as $rules
      | .tool.driver |= (blank("version") | blank("semanticVersion") | .rules |= at_least)
      | .results |= (map(.ruleIndex |= $rules[.].id | .relatedLocations |= at_least)
                     | findings(.level == "error")));

def attributes(pattern): [capture(pattern; "g")] | from_entries;

def github:
  capture("^::(?<level>[a-z]+) (?<rest>.*?)::.") | {level} + (.rest | attributes("(?<key>\\w+)=(?<value>[^,]*)"));

def short:
  capture("^(?<place>[^ ]+:\\d+:\\d+): (?<severity>[a-z]+)\\[(?<rule>[a-z-]+)\\]: (?<message>.+)");

def xml_tags:
  [capture("<(?<tag>[a-z][a-z-]*)(?<rest>[^>]*)>"; "g")
   | {tag} + (.rest | attributes("(?<key>\\w+)=\"(?<value>[^\"]*)\""))];

# A warning of `cine check` is a case of its own, and the names of those cases are not promised.
def junit:
  xml_tags
  | (.[0].name == "cine check") as $is_check
  | map(blank("time") | blank("message")
        | if $is_check then blank("tests") else . end
        | if $is_check and .tag == "testcase" then blank("name") else . end)
  | findings(.tag == "failure");

# The frozen scripts print each event as JSON. A token's value means nothing.
def trace_row:
  if .event == "print" and (.text | startswith("{"))
  then .text |= (fromjson | if has("token") then .token |= type else . end)
  else . end;

def csv:
  [lines[] | rtrimstr("\r") | [match("(?:^|,)(\"(?:[^\"]|\"\")*\"|[^,]*)"; "g").captures[0].string // ""]]
  | .[0] as $names | .[1:] | map([$names, .] | transpose | map({key: .[0], value: .[1]}) | from_entries);

def dot_statement:
  capture("^ *(?<what>n\\d+( -> n\\d+)?) \\[(?<rest>.*)\\]$")
  | {what} + (.rest | attributes("(?<key>\\w+)=(?<value>\"[^\"]*\"|\\w+)"));

def depfile:
  split("\\\n") | join("") | lines | (.[0] | split(" ") | map(select(. != ""))) as $rule
  | {target: $rule[0], prerequisites: ($rule[1:] | at_least), empty_rules: (.[1:] | at_least)};

# An entry's comments are for people, except for its flags and its earlier source.
def po: split("\n\n")[1:] | map(lines | map(select(test("^#[.:]") | not)));

# The keys are left out, as they are in base64 and maths libraries differ.
def gltf:
  fromjson
  | .nodes as $nodes
  | {version: .asset.version, nodes: ($nodes | map({name, has_camera: has("camera")}) | at_least),
     channels: ([.animations[].channels[].target | select(has("node")) | .node |= $nodes[.].name] | at_least)};

def log_words: split(" ") | map(if test("^-?[0-9.]+$") then tonumber else . end);

def read:
  if $format == "check" then check
  elif $format == "sarif" then sarif
  elif $format == "gitlab" then fromjson | map(blank("description")) | findings(.severity != "minor")
  elif $format == "github" then lines | map(github) | findings(.level == "error")
  elif $format == "short" then lines | map(short | blank("message")) | findings(.severity == "error")
  elif $format == "house" then lines | map(short | .message |= (.[index("{"):] | fromjson)) | at_least
  elif $format == "junit" then junit
  elif $format == "json" then fromjson
  elif $format == "jsonl" then lines | map(fromjson | select(.event | IN($events[])) | trace_row)
  elif $format == "csv" then csv
  elif $format == "dot" then lines | {first: .[0], statements: map(dot_statement)}
  elif $format == "mermaid" then lines | [.[0], (.[] | select(test("^ *n\\d")))]
  elif $format == "depfile" then depfile
  elif $format == "header" then lines | map(select(startswith("#define CINE_ID_"))) | at_least
  elif $format == "po" then po
  elif $format == "gltf" then gltf
  elif $format == "log" then lines | map(log_words)
  else split("\n") end;

# Baking may move a key by a millimetre, and maths libraries differ. Times are exact.
def tolerance($path):
  if $path[-1] | IN("time", "seconds", "shortest", "longest", "longest_once", "coarse") then 2e-6 else 2e-3 end;

def differences($want; $got; $path):
  def fault($what): "\($path | map(tostring) | join("/")): \($what)";
  def matches($one): isempty(differences($one; .; $path));
  if ($want | type) != ($got | type) then fault("expected \($want | tojson), got \($got | tojson)")
  elif $want == $got then empty
  elif ($want | type) == "object" and ($want | has("at_least")) then
    ($want.at_least - $got.at_least)[] as $one
    | if any($got.at_least[]; matches($one)) then empty else fault("nothing matches \($one | tojson)") end
  elif ($want | type) == "object" then
    ($want | keys_unsorted[]) as $key
    | if $got | has($key) then differences($want[$key]; $got[$key]; $path + [$key]) else fault("has lost `\($key)`") end
  elif ($want | type) == "array" then
    (range([$want, $got] | map(length) | min) as $index | differences($want[$index]; $got[$index]; $path + [$index])),
    if ($want | length) == ($got | length) then empty else fault("expected \($want | length) items, got \($got | length)") end
  elif ($want | type) == "number" and ($want - $got | fabs) <= tolerance($path) then empty
  else fault("expected \($want | tojson), got \($got | tojson)") end;

limit(5; differences($expected | read; $actual | read; []))
