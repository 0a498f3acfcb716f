---@meta
-- The script API, for the Lua language server.

---@alias cine.Vector [number, number, number]
---@alias cine.Curve "Cut"|"Linear"|"EaseIn"|"EaseOut"|"EaseInOut"|number[]
---@alias cine.Value boolean|number|string
---@alias cine.State "idle"|"waiting"|"playing"|"complete"|"choosing"

---@alias cine.EventKind
---| "DialogueStarted" | "DialogueLine" | "DialogueEvent" | "DialogueChoice" | "DialogueChosen" | "DialogueEnded"
---| "CutsceneStarted" | "CutsceneEvent" | "CutsceneEnded" | "TrackEnded" | "PointOfInterest"

---It also has the fields of its row in `cine play --format jsonl`.
---@class cine.Event
---@field kind cine.EventKind
---@field time number Seconds on the scripts' clock.
---@field event? string The cue's or action's name, such as "vfx".
---@field asset? string The asset that the event comes from, which a dialogue may be playing.
---@field callee? string The asset that a `Play` begins.
---@field play? integer
---@field node? string
---@field flag? string The variable or flag that has been set or added to.
---@field value? cine.Value
---@field name? string
---@field token? integer Names a task, for `finish`.
---@field fields? table<string, any> A custom cue's.
---@field skipped? boolean
---@field stopped? boolean The play was stopped or replaced before its end.
---@field [string] any

---@class cine.Line
---@field speaker? string
---@field text string
---@field key string
---@field shown string What has been typed out.
---@field complete boolean

---@class cine.Option
---@field option integer Its written place, from 1.
---@field text string
---@field key string

---@class cine.Picture
---@field fade number
---@field bars number
---@field music? string

---Define this to hear every event.
---@param event cine.Event
function on_event(event) end

events = {}

---@param listener fun(event: cine.Event)
---@return fun(event: cine.Event) listener
function events.listen(listener) end

---@param listener fun(event: cine.Event)
function events.unlisten(listener) end

flags = {}

---@param name string
---@return boolean # Whether it is other than false, 0 or an empty text.
function flags.get(name) end

---@param name string
---@return integer
function flags.count(name) end

---@param name string
---@return cine.Value # A variable's value in its own type, or a flag's as an integer.
function flags.value(name) end

---A play that has begun does not see the change.
---@param name string A variable or a flag.
---@param value cine.Value
function flags.set(name, value) end

---Seeds the dice and the random picks of later plays.
---@param seed integer
function flags.seed(seed) end

---@class cine.Plays
cutscene = {}

---Replaces the one that is playing, and returns at once.
---@param path string
---@param entry? string
---@return integer play The number that its events have.
function cutscene.start(path, entry) end

---@return boolean # Whether one was playing.
function cutscene.stop() end

---Runs on to the end, or to a dialogue's next choice.
---@return boolean
function cutscene.skip() end

---Says that a walk, a custom cue or an await is done.
---@param token integer
---@return boolean
function cutscene.finish(token) end

---@return string? id
function cutscene.active() end

---@return cine.State
function cutscene.state() end

---@return number? seconds
function cutscene.time() end

---@return cine.Line?
function cutscene.line() end

---@return cine.Picture
function cutscene.picture() end

---@class cine.Dialogues: cine.Plays
dialogue = {}

---The one button: completes a line, and then leaves it.
---@return boolean # Whether there was a line.
function dialogue.advance() end

---@return cine.Option[] # Those on offer.
function dialogue.options() end

---@param option integer|string Its written place from 1, its text, or its key.
function dialogue.choose(option) end

---Ends the running await.
---@param values? table<string, cine.Value> For the variables and flags that it lists.
function dialogue.answer(values) end

camera = {}

---@class cine.Request
---@field blend? cine.Curve Four numbers make a cubic Bézier.
---@field secs? number
---@field priority? integer By default the camera's own.
---@field duration? number By default until it is released.

---@param name string
---@param request? cine.Request
---@return integer id 0 if there is no such camera.
function camera.activate(name, request) end

---@param which string|integer A camera's name, or a request's id.
---@param options? {secs: number?}
---@return boolean
function camera.release(which, options) end

---Rides a track, and raises `TrackEnded`.
---@param name string
---@param path string
---@return boolean
function camera.play_track(name, path) end

---@param name? string None goes back to the rig's.
---@return boolean
function camera.set_player_view(name) end

---@param name string
---@param enabled boolean
---@return boolean
function camera.set_view_enabled(name, enabled) end

---@param name string
---@param enabled boolean
---@return boolean
function camera.set_volume_enabled(name, enabled) end

---@param name string
---@param enabled boolean
---@return boolean
function camera.set_modifier_enabled(name, enabled) end

---@param name string
---@param weight number From 0 to 1.
---@return boolean
function camera.set_modifier_weight(name, weight) end

---@param trauma number From 0 to 1.
function camera.add_trauma(trauma) end

---@param pitch number Degrees up.
---@param yaw? number Degrees left.
function camera.add_recoil(pitch, yaw) end

---@param kind "Shake"|"Recoil"|"Landing"
---@param options? {strength: number?, position: cine.Vector?, radius: number?, pitch: number?, yaw: number?}
function camera.impulse(kind, options) end

---The player's look input, in degrees.
---@param yaw number
---@param pitch number
function camera.look(yaw, pitch) end

---@param point? string A point of interest; by default the best in range.
---@return boolean
function camera.look_at(point) end

---@param zoomed boolean
function camera.set_zoomed(zoomed) end

---@param lean number From -1, fully left, to 1.
function camera.set_lean(lean) end

---@return string? name
function camera.active() end

---@return string? name
function camera.player_view() end

---@return string? name
function camera.point_of_interest() end

---@return boolean
function camera.is_blending() end

---@return {position: cine.Vector, rotation: number[], fov: number}?
function camera.pose() end
