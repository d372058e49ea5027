package inspectops

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

const scene = "diorama: 1\nentities: []\n"

type project struct {
	*testing.T
	dir    string
	editor *core.Editor
}

// lamp has a textured cube on a turned and raised node, and a spot light below that.
func lamp(t *testing.T) *assets.Model {
	var picture bytes.Buffer
	pixels := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(pixels.Pix, bytes.Repeat([]byte{200, 100, 50, 255}, 4))
	if err := png.Encode(&picture, pixels); err != nil {
		t.Fatal(err)
	}
	brass := assets.DefaultMaterial()
	brass.Name, brass.Color, brass.Metallic = "Brass", mgl32.Vec4{1, 0.21586, 0, 1}, 0.75
	brass.ColorMap = assets.NewTexture(&assets.Image{Width: 2, Height: 2, Pix: pixels.Pix, Opaque: true, Source: picture.Bytes()})
	surface := assets.Primitive("cube").Meshes[0].Surfaces[0]
	surface.Material = 0
	post, bulb := assets.NewNode("Post", assets.None), assets.NewNode("Bulb", 0)
	post.Mesh, post.Position, post.Rotation = 0, mgl32.Vec3{0, 1.1, 0}, mgl32.QuatRotate(mgl32.DegToRad(90), mgl32.Vec3{0, 1, 0})
	bulb.Light = 0
	return &assets.Model{
		Nodes: []assets.Node{post, bulb}, Meshes: []assets.Mesh{{Surfaces: []assets.Surface{surface}}}, Materials: []assets.Material{brass},
		Lights: []assets.Light{{Type: assets.SpotLight, Color: mgl32.Vec3{1, 1, 1}, Intensity: 10, InnerAngle: 10, OuterAngle: 20}},
	}
}

func newProject(t *testing.T) *project {
	p := &project{T: t, dir: t.TempDir(), editor: core.New(core.Options{Assets: assets.Options{Maintain: true}})}
	files := map[string][]byte{"main.scene.yaml": []byte(scene)}
	for name, model := range map[string]*assets.Model{"lamp.glb": lamp(t), "hero.glb": character.Build(character.Hero)} {
		var glb bytes.Buffer
		if err := export.WriteModel(&glb, model); err != nil {
			t.Fatal(err)
		}
		files[name] = glb.Bytes()
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(p.dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	Register(p.editor)
	if _, err := p.editor.Open(p.dir); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.editor.Log.Error(p.editor.CloseAll()) })
	return p
}

// script runs lines. After " => " comes the result, and after " !! " part of the error.
func (p *project) script(lines ...string) {
	p.Helper()
	for _, line := range lines {
		line, want, hasResult := strings.Cut(line, " => ")
		line, reason, fails := strings.Cut(line, " !! ")
		got, err := p.editor.Exec(line)
		if fails != (err != nil) || fails && !strings.Contains(err.Error(), reason) || hasResult && fmt.Sprint(got) != want {
			p.Fatalf("%s: got %v, %v; want %s%s", line, got, err, want, reason)
		}
	}
}

func (p *project) read(name string) string {
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	if err != nil {
		p.Fatal(err)
	}
	return string(data)
}

func TestUnpackingKeepsPlacesMaterialsAndLights(t *testing.T) {
	p := newProject(t)
	p.script("create lamp.glb", "save-material gold.material.yaml Brass", "unpack-model", "get components => [transform]",
		"select lamp/Post", "get transform.position => [0 1.1 0]", "get transform.rotation => [0 90 0]", "get mesh.part => Post",
		"get components => [transform mesh material]",
		"select Post/Bulb", "get light.type => spot", "get light.angle => 40", "get light.softness => 0.5",
		"undo", "get components => [transform model]",
		"create hero.glb", "unpack-model !! is skinned", "create cube", "unpack-model !! has no model")
}

func TestASlotBecomesAFileThatLooksTheSame(t *testing.T) {
	p := newProject(t)
	p.script("create lamp.glb", "save-material gold.material.yaml Tin !! has no material", "save-material gold.yaml Brass !! ends in",
		"save-material ../gold.material.yaml Brass !! inside the project", "save-material looks/gold.material.yaml Brass",
		"set-material looks/gold.material.yaml roughness 2 !! from 0 to 1", "set-material looks/gold.material.yaml roughness 0.25", "save", "sync")
	library := p.editor.Active().Library()
	handle := library.Material(assets.Ref{Path: "looks/gold.material.yaml"})
	library.Wait()
	if m := handle.Get(); m == nil || m.Metallic != 0.75 || m.Roughness != 0.25 || m.ColorMap.Image == nil || m.ColorMap.Image.Pix[0] != 200 ||
		!strings.Contains(p.read("looks/gold.material.yaml"), `"#ff8000"`) {
		t.Errorf("got %+v, %v from\n%s", m, handle.Err(), p.read("looks/gold.material.yaml"))
	}
	p.script("set-slot Brass --none", "get model.materials => []", "set-slot Brass missing.material.yaml !! missing", "set-slot Brass looks/gold.material.yaml")
}

func TestAFinishIsSavedAsTheFieldsThatItStandsFor(t *testing.T) {
	p := newProject(t)
	p.script("create sphere", "set material.finish solid_glass", "save-material ball.material.yaml", "get material.finish => plain",
		"set-material ball.material.yaml clearcoat 2 !! from 0 to 1", "set-material ball.material.yaml ior .nan !! a number", "set-material ball.material.yaml ior 2.4", "save")
	if got := p.read("ball.material.yaml"); !strings.HasSuffix(got, "roughness: 0\ntransmission: 1\nthickness: 1\nior: 2.4\n") {
		t.Errorf("the file is\n%s", got)
	}
}

func TestASavedMaterialIsFollowedWhenItMoves(t *testing.T) {
	p := newProject(t)
	p.script("create lamp.glb", "save-material looks/gold.material.yaml Brass",
		"create cube", "set material.color #cc3322", "save-material looks/red.material.yaml", "save")
	w := p.editor.Active().World()
	refs := map[string]assets.Ref{
		"moved/gold.material.yaml": w.Models.Values()[0].Materials[0].Asset,
		"moved/red.material.yaml":  w.Materials.Values()[0].Asset,
	}
	gold, err := ReadMaterial(p.editor.Active(), refs["moved/gold.material.yaml"])
	if err != nil {
		t.Fatal(err)
	}
	refs["moved/gold_color.png"] = assets.Ref(gold.Texture)
	if err := errors.Join(p.editor.CloseAll(), os.Rename(filepath.Join(p.dir, "looks"), filepath.Join(p.dir, "moved"))); err != nil {
		t.Fatal(err)
	}
	if _, err := p.editor.Open(p.dir); err != nil {
		t.Fatal(err)
	}
	for want, ref := range refs {
		if found, _, err := p.editor.Active().Library().Resolve(ref); found != want {
			t.Errorf("%v leads to %q, want %s; error %v", ref, found, want, err)
		}
	}
}

func TestComponentsTravelThroughTheClipboard(t *testing.T) {
	p := newProject(t)
	p.script("create hero.glb", "paste-component !! holds no component", "add animator", "set animator.clip a: b # no", "copy-component animator",
		"create empty", "paste-component", "get animator.clip => a: b # no", "undo", "get components => [transform]",
		"copy-component light !! has no light", "copy", "paste-component !! holds no component")
	for text, reason := range map[string]string{"light: {range: -1}": "minimum", "light: {glow: 1}": "no field", "light: [": "no component", "light: 3": "no component"} {
		p.editor.Clipboard.SetText(text)
		p.script("paste-component !! "+reason, "get components => [transform]")
	}
}

func TestUnpackingKeepsUnlimitedLightsOrthographicCamerasAndCustomProperties(t *testing.T) {
	p := newProject(t)
	model := lamp(t)
	model.Nodes[1].Camera, model.Cameras = 0, []assets.Camera{{Orthographic: true, Width: 6, Height: 4, Near: 0.5, Far: 20}}
	model.Meshes[0].Extras = `{"loot":{"gold":2,"rare":1}}`
	model.Nodes[0].Extras = `{"loot.gold":5.0,"loot.tint":[1,0,0],"sign":"Keep out: 100%","light":1,"notes":"unknown"}`
	model.Nodes[1].Extras = `{"loot":{"gold":"lots"}}`
	var glb bytes.Buffer
	if err := errors.Join(export.WriteModel(&glb, model), os.WriteFile(filepath.Join(p.dir, "post.glb"), glb.Bytes(), 0o644), os.WriteFile(filepath.Join(p.dir, "diorama.yaml"),
		[]byte("diorama: 1\ncomponents:\n  loot:\n    fields: {gold: {type: int}, rare: {type: bool}, tint: {type: color}}\n  sign:\n    fields: {text: {type: string}}\n"), 0o644),
		p.editor.CloseAll()); err != nil {
		t.Fatal(err)
	}
	if _, err := p.editor.Open(p.dir); err != nil {
		t.Fatal(err)
	}
	p.script("create post.glb", "unpack-model", "select post/Post", "get components => [transform mesh loot sign]",
		"get loot.gold => 5", "get loot.rare => true", "get loot.tint => #ff0000", "get sign.text => Keep out: 100%",
		"select Post/Bulb", "get loot.gold => 0", "get light.range => 0",
		"get camera.orthographic => true", "get camera.height => 4", "get camera.width => 6")
	if log := fmt.Sprint(p.editor.Log.Since(0)); !strings.Contains(log, `"loot" of "Bulb" does not fit`) {
		t.Errorf("the log is %s", log)
	}
}
