package export_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// lantern is a triangle of furry glass with a lamp, a camera and something that no model holds.
func lantern(red uint8) *fstest.MapFile {
	return &fstest.MapFile{Data: assettest.GLB(fmt.Sprintf(`{"asset":{"version":"2.0","copyright":"CC0, the lantern's maker"},
		"extensionsUsed":["KHR_materials_transmission","ACME_materials_fur","ACME_physics"],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point"}]}},
		"cameras":[{"type":"orthographic","orthographic":{"xmag":3,"ymag":2,"znear":0.1,"zfar":9}}],
		"nodes":[{"name":"Glass","mesh":0,"camera":0,"extras":{"loot":5},"extensions":{"KHR_lights_punctual":{"light":0}}}],
		"meshes":[{"extras":{"lod":1},"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
		"materials":[{"name":"Coated","extras":{"sound":"ping"},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1},
			"ACME_materials_fur":{"furFactor":0.5,"furTexture":{"index":1,"scale":2}}}}],
		"textures":[{},{"source":0}],"images":[{"uri":%q}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]}`, assettest.DataURI(assettest.PNG(red))), assettest.Corners(1))}
}

func sceneOf(components ...string) *fstest.MapFile {
	text := "diorama: 1\nentities:\n"
	for i, c := range components {
		text += fmt.Sprintf("  - {name: E%d, components: {%s}}\n", i, c)
	}
	return file(text)
}

func TestExportKeepsWhatItDoesNotUnderstandOrSaysSo(t *testing.T) {
	const placed = "model: {asset: lantern.glb}"
	w, library := load(t, fstest.MapFS{
		"lantern.glb": lantern(9), "main.scene.yaml": sceneOf(placed, placed, placed, "camera: {orthographic: true, height: 4, width: 8}"),
	}, "main.scene.yaml")
	var out bytes.Buffer
	warnings := strings.Join(must(export.WriteScene(&out, w, library)), "\n")
	if !strings.Contains(warnings, "lantern.glb: left out: the extension ACME_physics") || !strings.Contains(warnings, "its lights are left out") {
		t.Errorf("the warnings are %q", warnings)
	}
	m := modelIn(t, fstest.MapFS{"out.glb": {Data: out.Bytes()}}, "out.glb")
	glass, kept := m.Nodes[m.Node("Glass")], m.Materials[0].Kept
	if len(m.Lights) > 0 {
		t.Errorf("it has %d lights that the editor does not show", len(m.Lights))
	}
	if got := fmt.Sprint(m.Copyright, glass.Extras, m.Meshes[0].Extras, kept.Extras); got != `CC0, the lantern's maker{"loot":5}{"lod":1}{"sound":"ping"}` {
		t.Errorf("the copyright and the extras are %s", got)
	}
	fur := kept.Extensions[0]
	if fur.JSON != `{"furFactor":0.5,"furTexture":{"index":0,"scale":2}}` || fur.Maps[0].Texture.Image.Pix[0] != 9 {
		t.Errorf("the material keeps %+v", kept)
	}
	for name, want := range map[string][2]float32{"Glass": {6, 4}, "E3": {8, 4}} {
		if c := m.Cameras[m.Nodes[m.Node(name)].Camera]; !c.Orthographic || [2]float32{c.Width, c.Height} != want {
			t.Errorf("%s has the camera %+v", name, c)
		}
	}
}

func bakedArchive(t *testing.T, source fs.FS) (*zip.Reader, export.Baked, string) {
	data, baked, err := bake(source, false)
	if err != nil {
		t.Fatal(err)
	}
	archive := must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	var names []string
	for _, f := range archive.File {
		if strings.HasPrefix(f.Name, "shared-textures/") {
			names = append(names, "(shared)")
		} else if !strings.HasSuffix(f.Name, ".meta") {
			names = append(names, f.Name)
		}
	}
	return archive, baked, strings.Join(names, " ")
}

func TestBakePacksOnlyWhatScenesUse(t *testing.T) {
	_, baked, names := bakedArchive(t, fstest.MapFS{
		"main.scene.yaml": sceneOf("mesh: {primitive: cube}, material: {asset: used.material.yaml}", "spawner: {of: [game.glb, gone.glb]}",
			"prefab: {source: other.scene.yaml, overrides: [{entity: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40, field: model.asset, value: {path: override.glb}}]}"),
		"other.scene.yaml":     file("diorama: 1\n"),
		"used.material.yaml":   file("diorama: 1\ntexture: used.png\n"),
		"unused.material.yaml": file("diorama: 1\ntexture: unused.png\n"),
		"used.png":             {Data: assettest.PNG(1)}, "unused.png": {Data: assettest.PNG(2)},
		"game.glb": lantern(3), "override.glb": lantern(4), "unused.glb": file("broken"),
	})
	if want := "main.scene.yaml other.scene.yaml used.material.yaml used.png game.glb override.glb"; names != want || baked.Unused != 3 {
		t.Errorf("the zip holds %s, and leaves out %d", names, baked.Unused)
	}
}

func TestBakeCarriesWhatGeneratorsAnimatorsAndTheGameReferTo(t *testing.T) {
	_, _, names := bakedArchive(t, fstest.MapFS{
		"main.scene.yaml": sceneOf("terrain: {tiles: land/tiles.terrain}", "spline: {repeat: post.glb}",
			"model: {asset: post.glb}, animator: {sources: [clips.glb]}", "jukebox: {songs: [a.ogg, gone.ogg, .env]}"),
		"land/tiles.terrain": file(terrain.Header), "land/height_0_0.tile": file(""), "land/notes.txt": file(""),
		"post.glb": lantern(3), "clips.glb": lantern(4), "a.ogg": file(""), "b.ogg": file(""), ".env": file(""),
	})
	if want := "main.scene.yaml a.ogg land/height_0_0.tile land/tiles.terrain clips.glb post.glb"; names != want {
		t.Errorf("the zip holds %s", names)
	}
}

func TestBakeStoresASharedTextureOnce(t *testing.T) {
	source := fstest.MapFS{"art/red 7%.png": {Data: assettest.PNG(7)}}
	reds := map[string]uint8{"a.glb": 5, "art/deep/b.glb": 5, "art/deep/c.glb": 7, "d.glb": 9}
	components := []string{"mesh: {primitive: cube}, material: {texture: art/red 7%.png}"}
	for name, red := range reds {
		source[name], components = lantern(red), append(components, "model: {asset: "+name+"}")
	}
	source["main.scene.yaml"] = sceneOf(components...)
	archive, _, names := bakedArchive(t, source)
	if want := "main.scene.yaml art/red 7%.png (shared) a.glb art/deep/b.glb art/deep/c.glb d.glb"; names != want {
		t.Errorf("the zip holds %s", names)
	}
	for name, red := range reds {
		img := modelIn(t, archive, name).Materials[0].Kept.Extensions[0].Maps[0].Texture.Image
		if embedded := bytes.Contains(must(fs.ReadFile(archive, name)), []byte("\x89PNG")); img == nil || img.Pix[0] != red || embedded != (name == "d.glb") {
			t.Errorf("%s has the image %+v; embedded: %v", name, img, embedded)
		}
	}
}
