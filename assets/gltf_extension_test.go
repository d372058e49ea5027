package assets

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func TestAPrimitiveWithoutAMaterialHasTheSpecificationsDefault(t *testing.T) {
	m, s := mustModel(t, newDocument().glb(plainTriangle, `"materials":[{"name":"Other"}]`))
	got := m.Materials[s.Material]
	wantEqual(t, "colour", got.Color, mgl32.Vec4{1, 1, 1, 1})
	wantEqual(t, "metallic and roughness", [2]float32{got.Metallic, got.Roughness}, [2]float32{1, 1})
}

func TestARequiredExtensionThatChangesOnlyTheLookWarns(t *testing.T) {
	for _, name := range []string{"KHR_materials_dispersion", "EXT_texture_avif", "EXT_lights_image_based", "VRMC_vrm"} {
		m, _ := mustModel(t, newDocument().glb(plainTriangle, fmt.Sprintf(`"extensionsRequired":[%q],"extensionsUsed":[%[1]q]`, name)))
		wantEqual(t, "warnings", len(m.Warnings), 1)
		wantWarning(t, m.Warnings, "requires the extension "+name)
	}
}

func TestExtrasAreHeldAndTheRestIsListed(t *testing.T) {
	m, _ := mustModel(t, newDocument().glb(`"attributes":{"POSITION":0,"_HEAT":0},"material":0`, `"asset":{"version":"2.0","copyright":"CC0"},
		"extensionsUsed":["KHR_materials_dispersion","MSFT_lod"],"scenes":[{"nodes":[0],"extras":{"wind":2}},{}],
		"nodes":[{"mesh":0,"extras":{ "loot": 5 }},{"extras":[1]}],"materials":[{"extras":{"sound":"wood"},"extensions":{"KHR_materials_dispersion":{"dispersion":1.3}}}]`))
	kept := m.Materials[0].Kept
	wantEqual(t, "held", [5]string{m.Copyright, m.Extras, m.Nodes[0].Extras, kept.Extras, kept.Extensions[0].JSON},
		[5]string{"CC0", `{"wind":2}`, `{"loot":5}`, `{"sound":"wood"}`, `{"dispersion":1.3}`})
	wantEqual(t, "omitted", strings.Join(m.Omitted, "; "),
		"the extension MSFT_lod; every scene but the default one; extras that are not JSON objects; the vertex attribute _HEAT")
}

func TestVRMIsReadAndAnLFSPointerForABufferIsNamed(t *testing.T) {
	l := NewLibrary(fstest.MapFS{
		"avatar.vrm": {Data: assettest.Triangle(1)},
		"m.gltf":     {Data: []byte(assettest.GLTF("m.bin", ""))},
		"m.bin":      {Data: []byte("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 36\n")},
	}, Options{})
	defer l.Close()
	avatar, pointed := l.Model(Ref{Path: "avatar.vrm"}), l.Model(Ref{Path: "m.gltf"})
	l.Wait()
	wantEqual(t, "the avatar's error", avatar.Err(), nil)
	wantWarning(t, []string{fmt.Sprint(pointed.Err())}, "m.bin: it is a Git LFS pointer")
}

func TestTangentsPartAtAMirroredSeamWhetherOrNotItsVerticesAreShared(t *testing.T) {
	shared := Surface{
		Positions: []mgl32.Vec3{{-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {0, 1, 0}, {1, 1, 0}},
		UVs:       [2][]mgl32.Vec2{{{0, 1}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {0, 0}}},
		Indices:   []uint32{0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4},
	}
	for range shared.Positions {
		shared.Normals = append(shared.Normals, mgl32.Vec3{0, 0, 1})
	}
	apart := shared
	apart.shadeFlat()
	for vertices, s := range map[int]Surface{8: shared, 12: apart} {
		s.makeTangents(s.UVs[0])
		wantEqual(t, "vertices", len(s.Positions), vertices)
		for corner, v := range s.Indices {
			wantEqual(t, "tangent", s.Tangents[v], [2]mgl32.Vec4{{1, 0, 0, 1}, {-1, 0, 0, -1}}[corner/6])
		}
	}
}

func TestTangentsAreSmoothAcrossEqualVertices(t *testing.T) {
	m, _ := mustModel(t, compressedFiles(t, "plain")["plain.glb"])
	shared := m.Meshes[0].Surfaces[1]
	apart := shared
	apart.keepVertices(shared.Indices)
	apart.Indices = make([]uint32, len(shared.Indices))
	for i := range apart.Indices {
		apart.Indices[i] = uint32(i)
	}
	apart.makeTangents(apart.UVs[0])
	for corner, v := range shared.Indices {
		wantEqual(t, "tangent", apart.Tangents[corner], shared.Tangents[v])
	}
}
