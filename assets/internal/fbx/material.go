package fbx

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// materialKey is one use of a material.
type materialKey struct {
	source *object
	uvSets [2]string
	// textures is for version 6, which gives textures to polygons rather than to materials.
	textures layerTextures
}

// material returns the scene's index for a material, and converts it on first use.
func (r *reader) material(key materialKey) int {
	uvSets := key.uvSets
	key.uvSets = [2]string{} // the first mesh to use a material settles which UV set a name means
	if key.source == nil && key.textures == (layerTextures{}) {
		return imported.None
	}
	if index, known := r.materials[key]; known {
		return index
	}
	source := cmp.Or(key.source, &object{element: absent})
	r.Spend(1+len(source.own)+len(source.sources), 512)
	s := shader{reader: r, object: source, uvSets: uvSets, values: properties{}, textures: map[string]*object{}}
	for _, name := range slices.Sorted(maps.Keys(source.own)) {
		if short, found := pluginName(name); found {
			s.values[short] = source.own[name]
		}
	}
	for _, l := range source.sources {
		if short, _ := pluginName(l.property); s.textures[short] == nil && strings.HasSuffix(l.name, "Texture") {
			s.textures[short] = l.object
		}
	}
	for i, texture := range key.textures {
		if texture != nil {
			s.textures[textureLayers[i].property] = texture
		}
	}
	m := imported.NewMaterial(source.label)
	s.readPhong(&m)
	s.readPhysical(&m)
	r.materials[key], r.Materials = len(r.Materials), append(r.Materials, m)
	return len(r.Materials) - 1
}

// pluginName shortens the name of a property of Maya's or Max's own shaders to its last part, in lower case.
func pluginName(name string) (short string, found bool) {
	if !strings.HasPrefix(name, "Maya|") && !strings.HasPrefix(name, "3dsMax|") {
		return name, false
	}
	return strings.ToLower(name[strings.LastIndexByte(name, '|')+1:]), true
}

// shader is a material that is being read.
type shader struct {
	reader *reader
	*object
	uvSets   [2]string
	values   properties // by plugin name
	textures map[string]*object
}

// texture returns the map of the first of the properties that has one switched on.
func (s *shader) texture(names ...string) imported.Map {
	for _, name := range names {
		// Max's physical material has a switch after each map's name, and Stingray's before it.
		if s.value(1, name+"_on", "use_"+strings.TrimPrefix(name, "tex_")) == 0 {
			continue
		}
		if m := s.reader.texture(s.textures[name], s.uvSets); m.Image != nil {
			return m
		}
	}
	return imported.Map{}
}

// find returns the first of the plugin's properties that the material has.
func (s *shader) find(names ...string) (value mgl64.Vec3, found bool) {
	for _, name := range names {
		if p, found := s.values[name]; found {
			return p.numbers, true
		}
	}
	return value, false
}

func (s *shader) value(fallback float64, names ...string) float64 {
	if v, found := s.find(names...); found {
		return v[0]
	}
	return fallback
}

func mean(v mgl64.Vec3) float64 { return (v[0] + v[1] + v[2]) / 3 }

// readPhong reads the properties that every material has.
func (s *shader) readPhong(m *imported.Material) {
	var black mgl64.Vec3
	diffuse := s.vector("DiffuseColor", ones.Mul(0.8)).Mul(s.number("DiffuseFactor", 1))
	m.Color = imported.Narrow(s.vector("Diffuse", diffuse)).Vec4(1)
	m.Emissive = imported.Narrow(s.vector("EmissiveColor", black).Mul(s.number("EmissiveFactor", 1)))
	if opacity, found := s.own["Opacity"]; found {
		m.SetOpacity(opacity.numbers[0])
	} else {
		m.SetOpacity(1 - s.number("TransparencyFactor", 0)*mean(s.vector("TransparentColor", ones)))
	}
	m.SetShininess(s.number("ShininessExponent", s.number("Shininess", 0)), 100)

	m.ColorMap, m.NormalMap = s.texture("DiffuseColor", "Diffuse"), s.texture("NormalMap", "Bump")
	m.EmissiveMap, m.OpacityMap = s.texture("EmissiveColor", "EmissiveFactor"), s.texture("TransparentColor", "TransparencyFactor")
	gloss, reflection := s.texture("ShininessExponent"), s.texture("ReflectionFactor", "ReflectionColor")
	m.RoughnessMap, m.MetallicMap = cmp.Or(gloss.IfNamed("rough"), gloss.IfNamed("gloss").Invert()), reflection.IfNamed("metal")
	if _, principled := s.own["BumpFactor"]; s.reader.fromBlender && principled {
		m.Metallic, m.RoughnessMap, m.MetallicMap = float32(s.number("ReflectionFactor", 0)), gloss, reflection
		if s.number("ShininessExponent", 1) == 0 {
			m.Roughness = 1
		}
	}
}

// readPhysical reads Maya's Standard Surface, Arnold, OpenPBR and Stingray materials, and Max's Physical, PBR and glTF ones.
func (s *shader) readPhysical(m *imported.Material) {
	color, found := s.find("basecolor", "base_color")
	if !found {
		return
	}
	m.Color, m.Alpha = imported.Narrow(color.Mul(s.value(1, "base", "base_weight", "baseweight"))).Vec4(1), imported.Opaque
	m.Metallic = float32(s.value(0, "metalness", "metallic", "basemetalness", "base_metalness"))
	m.Roughness = float32(s.value(0.5, "specularroughness", "specular_roughness", "roughness", "glossiness"))
	m.ColorMap = cmp.Or(s.texture("basecolor", "base_color_map", "basecolormap", "tex_color_map"), m.ColorMap)
	m.NormalMap = cmp.Or(s.texture("normalcamera", "norm_map", "normalmap", "bump_map", "tex_normal_map"), m.NormalMap)
	m.OcclusionMap = s.texture("ao_map", "ambientocclusionmap", "tex_ao_map")
	m.MetallicMap = s.texture("metalness", "basemetalness", "metalness_map", "base_metalness_map", "metalnessmap", "tex_metallic_map")
	m.RoughnessMap = s.texture("specularroughness", "specular_roughness_map", "roughness_map", "roughnessmap", "glossiness_map", "tex_roughness_map")
	if s.value(0, "roughness_inv", "useglossiness") == 1 {
		m.Roughness, m.RoughnessMap = 1-m.Roughness, m.RoughnessMap.Invert()
	}

	glow, _ := s.find("emissioncolor", "emission_color", "emit_color", "emissive")
	strength := s.value(1, "emission", "emissive_intensity", "emission_weight", "emissionluminance")
	m.Emissive, m.EmissiveMap = imported.Narrow(glow.Mul(strength)), imported.Map{}
	if strength > 0 {
		m.EmissiveMap = s.texture("emissioncolor", "emit_color_map", "emissionmap", "tex_emissive_map")
	}

	s.readCoats(m)
	m.SetOpacity(s.value(1, "opacity", "geometryopacity"))
	m.OpacityMap = cmp.Or(s.texture("opacity", "opacity_map", "cutout_map", "alphamap"), m.OpacityMap)
	m.DoubleSided, m.Unlit = s.value(0, "doublesided") != 0, s.value(0, "unlit") != 0
	m.AlphaCutoff = mgl32.Clamp(positive(s.value(0.5, "alphacutoff"), 0.5), 0, 1)
}

// readCoats reads what lies on a physical material's base, and how clear that is.
func (s *shader) readCoats(m *imported.Material) {
	m.Transmission = float32(s.value(1, "enabletransmission") * s.value(0, "transmission", "transparency", "transmissionweight"))
	m.IOR = float32(s.value(0, "specularior", "trans_ior", "indexofrefraction", "specular_ior"))
	m.Clearcoat = float32(s.value(1, "enableclearcoat") * s.value(0, "coat", "coating", "clearcoat", "coatweight", "coat_weight"))
	m.ClearcoatRoughness = float32(s.value(0, "coatroughness", "coat_roughness", "clearcoatroughness"))
	sheen, _ := s.find("sheencolor", "sheen_color", "fuzzcolor", "fuzz_color")
	m.SheenColor = imported.Narrow(sheen.Mul(s.value(0, "enablesheen", "sheen", "fuzzweight", "fuzz_weight")))
	m.SheenRoughness = float32(s.value(0.3, "sheenroughness", "sheen_roughness", "fuzzroughness", "fuzz_roughness"))
	m.Anisotropy, m.AnisotropyRotation = float32(s.value(0, "specularanisotropy")), float32(2*math.Pi*s.value(0, "specularrotation"))
}
