package export_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// sofa is a triangle whose first material sets every member of every extension, with two variants.
func sofa() *fstest.MapFile {
	return &fstest.MapFile{Data: assettest.GLB(fmt.Sprintf(`{"asset":{"version":"2.0"},
		"extensionsRequired":["KHR_materials_sheen","KHR_materials_variants"],
		"extensions":{"KHR_materials_variants":{"variants":[{"name":"Red"},{"name":"Blue"}]}},
		"nodes":[{"name":"Seat","mesh":0}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0,
			"extensions":{"KHR_materials_variants":{"mappings":[{"material":2,"variants":[1]},{"material":1,"variants":[0]}]}}}]}],
		"materials":[{"name":"All","extensions":{
			"KHR_materials_ior":{"ior":1.7},
			"KHR_materials_specular":{"specularFactor":0.1,"specularColorFactor":[2,1,0],"specularTexture":%[2]s,"specularColorTexture":%[2]s},
			"KHR_materials_clearcoat":{"clearcoatFactor":0.2,"clearcoatRoughnessFactor":0.3,"clearcoatTexture":%[2]s,"clearcoatRoughnessTexture":%[2]s,
				"clearcoatNormalTexture":{"index":0,"scale":2}},
			"KHR_materials_sheen":{"sheenColorFactor":[1,0,1],"sheenRoughnessFactor":0.4,"sheenColorTexture":%[2]s,"sheenRoughnessTexture":%[2]s},
			"KHR_materials_transmission":{"transmissionFactor":0.5,"transmissionTexture":%[2]s},
			"KHR_materials_volume":{"thicknessFactor":3,"attenuationDistance":4,"attenuationColor":[0,1,0],"thicknessTexture":%[2]s},
			"KHR_materials_iridescence":{"iridescenceFactor":0.6,"iridescenceIor":1.8,"iridescenceThicknessMinimum":50,"iridescenceThicknessMaximum":700,
				"iridescenceTexture":%[2]s,"iridescenceThicknessTexture":%[2]s},
			"KHR_materials_anisotropy":{"anisotropyStrength":0.7,"anisotropyRotation":1,"anisotropyTexture":%[2]s}}},
			{"name":"Red"},{"name":"Blue"}],
		"textures":[{"source":0}],"images":[{"uri":%[1]q}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
		"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]}`,
		assettest.DataURI(assettest.PNG(9)), `{"index":0,"extensions":{"KHR_texture_transform":{"scale":[2,3]}}}`), assettest.Corners(1))}
}

func shownMaterial(m *assets.Model) *assets.Material {
	return &m.Materials[m.Meshes[0].Surfaces[0].Material]
}

func TestEveryMemberOfTheMaterialExtensionsIsReadAndWrittenAgain(t *testing.T) {
	source := modelIn(t, fstest.MapFS{"sofa.glb": sofa()}, "sofa.glb")
	var out bytes.Buffer
	if err := export.WriteModel(&out, source); err != nil || len(source.Warnings) > 0 {
		t.Fatal(err, source.Warnings)
	}
	defaults, again := assets.DefaultExtensions(), modelIn(t, fstest.MapFS{"out.glb": {Data: out.Bytes()}}, "out.glb")
	value := func(p assets.Parameter) string {
		switch {
		case p.Number != nil:
			return fmt.Sprint(*p.Number)
		case p.Color != nil:
			return fmt.Sprint(*p.Color)
		}
		return fmt.Sprint(p.Map.Image != nil, p.Map.Scale)
	}
	usual, read, written := defaults.Parameters(), shownMaterial(source).Extensions.Parameters(), shownMaterial(again).Extensions.Parameters()
	for i, p := range read {
		if p.Extension != "" && value(p) == value(usual[i]) || value(p) != value(written[i]) {
			t.Errorf("%s is read as %s and written as %s; its default is %s", p.Key, value(p), value(written[i]), value(usual[i]))
		}
	}
	if x := shownMaterial(again).Extensions; x.ClearcoatNormalScale != 2 || x.SpecularColor != (mgl32.Vec3{2, 1, 0}) {
		t.Errorf("the extensions are %+v", x)
	}
	if !slices.Equal(again.Variants, []string{"Red", "Blue"}) || shownMaterial(again.WithVariant("Blue")).Name != "Blue" || again.WithVariant("Green") != again {
		t.Errorf("the variants are %v, with %v", again.Variants, again.Meshes[0].Surfaces[0].Variants)
	}
}

func TestWorldTilingIsExportedAsUVs(t *testing.T) {
	w, library := load(t, fstest.MapFS{"a.png": {Data: assettest.PNG(9)}, "main.scene.yaml": sceneOf(
		"transform: {position: [10, 0, 0], scale: [6, 2, 1]}, mesh: {primitive: cube}, material: {texture: a.png, world_tiling: true}",
	)}, "main.scene.yaml")
	var out bytes.Buffer
	must(export.WriteScene(&out, w, library))
	s, front := modelIn(t, fstest.MapFS{"out.glb": {Data: out.Bytes()}}, "out.glb").Meshes[0].Surfaces[0], 0
	for i, at := range s.Positions {
		if s.Normals[i][2] < 0.9 {
			continue
		}
		if front++; s.UVs[0][i] != (mgl32.Vec2{10 + 6*at[0], -2 * at[1]}) {
			t.Errorf("%v has the UV %v", at, s.UVs[0][i])
		}
	}
	if front == 0 {
		t.Error("the cube has no front")
	}
}

func TestASceneIsExportedInItsVariantAndFinish(t *testing.T) {
	for component, check := range map[string]func(m *assets.Model, warnings string) bool{
		"model: {asset: sofa.glb, variant: Blue}": func(m *assets.Model, _ string) bool {
			return shownMaterial(m).Name == "Blue" && shownMaterial(m).Extensions == nil && shownMaterial(m.WithVariant("Red")).Name == "Red"
		},
		"mesh: {asset: sofa.glb, part: Seat, variant: Red}": func(m *assets.Model, _ string) bool { return shownMaterial(m).Name == "Red" },
		"mesh: {primitive: cube}, material: {finish: glass}": func(m *assets.Model, _ string) bool {
			return shownMaterial(m).Transmits() == 1 && shownMaterial(m).Roughness == 0
		},
		"mesh: {primitive: plane}, material: {finish: water}": func(m *assets.Model, warnings string) bool {
			return shownMaterial(m).Extensions.IOR == 1.33 && strings.Contains(warnings, "glTF has no water")
		},
		"mesh: {primitive: cube}, material: {asset: brushed.material.yaml}": func(m *assets.Model, _ string) bool {
			x := shownMaterial(m).Extensions
			return x.Anisotropy == 0.5 && x.AnisotropyRotation == mgl32.DegToRad(90) && x.SheenColorMap.Image != nil
		},
		"mesh: {primitive: cube}, material: {asset: plain.material.yaml}": func(m *assets.Model, _ string) bool { return shownMaterial(m).Extensions == nil },
	} {
		w, library := load(t, fstest.MapFS{
			"sofa.glb": sofa(), "main.scene.yaml": sceneOf(component), "a.png": {Data: assettest.PNG(9)}, "plain.material.yaml": file("diorama: 1\n"),
			"brushed.material.yaml": file("diorama: 1\nanisotropy: 0.5\nanisotropy_rotation: 90\nsheen_color_map: a.png\n"),
		}, "main.scene.yaml")
		var out bytes.Buffer
		warnings := strings.Join(must(export.WriteScene(&out, w, library)), "\n")
		if m := modelIn(t, fstest.MapFS{"out.glb": {Data: out.Bytes()}}, "out.glb"); !check(m, warnings) {
			t.Errorf("%s is exported as %+v, with the warnings %q", component, shownMaterial(m), warnings)
		}
	}
}
