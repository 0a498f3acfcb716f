---@meta
-- What a file of house rules has, for the Lua language server.

---It also has its action's fields, as `cine dump` names them.
---@class cine.Cue
---@field kind string
---@field node string
---@field at? number Seconds on a timeline.
---@field at_char? integer In a line.
---@field index? integer
---@field name? string
---@field [string] any

---@class cine.Node
---@field id string
---@field text? string A line, or a choice's prompt.
---@field key? string
---@field speaker? string
---@field speed? number
---@field audio? string
---@field exit "end"|"next"|"choice"|"branch"
---@field next? string
---@field options {text: string?, next: string, once: boolean, conditional: boolean}[]
---@field cues cine.Cue[]

---@class cine.Key
---@field tick integer
---@field position cine.Vector
---@field yaw number
---@field pitch number
---@field fov? number
---@field easing string

---@class cine.Asset
---@field id string
---@field file string
---@field kind "scene"|"cues"|"dialogue"|"rig"|"track"
---@field style? string
---@field metadata? any As the file has it, to a depth of eight tables.
---@field bounds {shortest: number, longest: number?, longest_once: number, exact: boolean}
---@field cues cine.Cue[]
---@field nodes cine.Node[]
---@field lines {text: string, key: string, length: integer}[]
---@field cast {id: string, name: string, kind: string?, voice: string?, portrait: string?}[]
---@field tracks {id: string, actor: string?, keys: cine.Key[]}[]
---@field cameras {name: string, priority: integer, body: string, target: string?, fov: number?, blend_in: table}[]
---@field flags string[]

---@alias cine.Report fun(subject: table, message: string, extra?: {help: string?, related: table?, note: string?})

---@class cine.Rule
---@field name string
---@field check fun(asset: cine.Asset, report: cine.Report)
---@field level? "off"|"warning"|"error"
---@field summary? string
---@field explanation? string

---@param definition cine.Rule
function rule(definition) end
