"""Runs inside Blender. `make FOLDER` exports a set and a camera move, and `read FILE` imports a play.

Both print the poses that Blender has for each frame, in glTF's axes, on a line that begins with POSES.
"""

import json
import math
import sys

import bpy
import numpy
from mathutils import Matrix

# The glTF add-on of Blender 3.4 uses a name that NumPy 1.24 has dropped.
numpy.bool = bool

Y_UP = Matrix.Rotation(-math.pi / 2, 4, "X")


def print_poses(names: list[str], frames: range) -> None:
    poses: dict[str, list[dict[str, list[float]]]] = {name: [] for name in names}
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        for name in names:
            item = bpy.data.objects[name]
            # The importer puts a camera under a node of the same name, to turn it to Blender's axes.
            item = next((child for child in item.children if child.type == "CAMERA"), item)
            matrix = Y_UP @ item.matrix_world
            turn = matrix.to_quaternion()
            poses[name].append({"position": list(matrix.translation), "rotation": [turn.x, turn.y, turn.z, turn.w]})
    print("POSES", json.dumps(poses))


def add_empty(name: str, location: tuple[float, float, float]) -> bpy.types.Object:
    bpy.ops.object.empty_add(location=location)
    bpy.context.object.name = name
    return bpy.context.object


def make(folder: str) -> None:
    bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, 1))
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, -3, 3), scale=(6, 0.2, 4))
    bpy.context.object.name = "Wall"
    add_empty("Door", (5, -1, 1))
    bpy.ops.export_scene.gltf(filepath=f"{folder}/set.glb")

    crane = add_empty("Crane", (2, 1, 1))
    bpy.ops.object.camera_add()
    camera = bpy.context.object
    camera.parent = crane
    for frame, turn, reach, tilt, roll in ((0, 0, 9, 80, 0), (40, 50, 7, 70, 8), (96, 140, 12, 60, -5)):
        crane.rotation_euler = (0, 0, math.radians(turn))
        camera.location = (0, -reach, reach / 3)
        camera.rotation_euler = (math.radians(tilt), math.radians(roll), 0)
        crane.keyframe_insert("rotation_euler", frame=frame)
        camera.keyframe_insert("location", frame=frame)
        camera.keyframe_insert("rotation_euler", frame=frame)
    bpy.context.scene.frame_start = 0
    bpy.ops.export_scene.gltf(filepath=f"{folder}/flight.glb", export_cameras=True)
    print_poses(["Camera"], range(97))


def read(path: str) -> None:
    bpy.ops.import_scene.gltf(filepath=path)
    print_poses([name for name in ("Camera", "ann") if name in bpy.data.objects], range(97))


bpy.ops.wm.read_factory_settings(use_empty=True)
{"make": make, "read": read}[sys.argv[-2]](sys.argv[-1])
