# Blender runs this on a copy of a .blend file, to write it as GLB. It asks Diorama for each file that the
# copy names, so that those are found as for any other model, and their changes are noticed.
import json
import os
import sys

import bpy

output = sys.argv[-1]
root, home = os.path.dirname(output), os.path.dirname(bpy.data.filepath)


def say(**message):
    print("\nDIORAMA " + json.dumps(message), flush=True)


def fetch(written, library):
    """Returns where a copy of the file is, or None."""
    place = os.path.normpath(bpy.path.abspath(written.replace("\\", "/"), library=library))
    inside = place.startswith(root + os.sep)
    say(need=os.path.relpath(place, home) if inside else written)
    copy = json.loads(sys.stdin.readline())
    if not copy or not inside:
        return copy or None
    # In its own place, so that what a library names is relative to that.
    os.makedirs(os.path.dirname(place), exist_ok=True)
    os.replace(copy, place)
    return place


def fetch_libraries():
    tried = set()
    while waiting := [library for library in bpy.data.libraries if library.name not in tried]:
        library = waiting[0]
        tried.add(library.name)
        if copy := fetch(library.filepath, library.parent):
            library.filepath = copy
            library.reload()


def images_in(tree, seen):
    if tree and tree not in seen:
        seen.add(tree)
        for node in tree.nodes:
            if node.type == "TEX_IMAGE" and node.image:
                yield node.image
            yield from images_in(getattr(node, "node_tree", None), seen)


def fetch_images():
    seen = set()
    used = {image for material in bpy.data.materials if material.users for image in images_in(material.node_tree, seen)}
    for image in sorted(used, key=lambda image: image.name_full):
        if image.source != "GENERATED" and not image.packed_file:
            image.filepath = fetch(image.filepath, image.library) or os.path.join(root, "missing")


def apply_modifiers():
    """The exporter's own option for this loses the shape keys of a rigged mesh."""
    changed, rigs = [], []
    for item in bpy.data.objects:
        others = [modifier for modifier in item.modifiers if modifier.type != "ARMATURE"]
        if item.type != "MESH" or not others:
            continue
        if item.data.shape_keys:
            say(warning='"%s" has shape keys, so its modifiers are not applied' % item.name)
            continue
        for modifier in others:
            modifier.show_viewport = modifier.show_render
        rigs += [modifier for modifier in item.modifiers if modifier.type == "ARMATURE" and modifier.show_viewport]
        changed.append((item, others))
    for modifier in rigs:
        modifier.show_viewport = False
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [
        bpy.data.meshes.new_from_object(item.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph)
        for item, _ in changed
    ]
    for (item, others), mesh in zip(changed, meshes):
        item.data = mesh
        for modifier in others:
            item.modifiers.remove(modifier)
    for modifier in rigs:
        modifier.show_viewport = True


def export():
    wanted = dict(
        filepath=output, export_format="GLB", use_renderable=True, use_active_scene=True,
        export_extras=True, export_cameras=True, export_lights=True,
    )
    # The options differ between versions.
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    bpy.ops.export_scene.gltf(**{name: value for name, value in wanted.items() if name in known})


try:
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    fetch_libraries()
    fetch_images()
    apply_modifiers()
    export()
except Exception as cause:
    lines = [line for line in str(cause).splitlines() if line.strip() and not line.startswith("Location:")]
    say(error=lines[-1] if lines else type(cause).__name__)
