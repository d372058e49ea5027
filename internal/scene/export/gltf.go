package export

import "encoding/json"

// The parts of glTF 2.0's JSON that are written. A pointer is an index or a
// number whose zero must not be left out.

type document struct {
	Asset          asset        `json:"asset"`
	ExtensionsUsed []string     `json:"extensionsUsed,omitempty"`
	Extensions     extensions   `json:"extensions,omitzero"`
	Scene          int          `json:"scene"`
	Scenes         [1]scene     `json:"scenes"`
	Nodes          []node       `json:"nodes,omitempty"`
	Meshes         []mesh       `json:"meshes,omitempty"`
	Materials      []material   `json:"materials,omitempty"`
	Textures       []texture    `json:"textures,omitempty"`
	Samplers       []sampler    `json:"samplers,omitempty"`
	Images         []picture    `json:"images,omitempty"`
	Cameras        []camera     `json:"cameras,omitempty"`
	Skins          []skin       `json:"skins,omitempty"`
	Animations     []animation  `json:"animations,omitempty"`
	Accessors      []accessor   `json:"accessors,omitempty"`
	BufferViews    []bufferView `json:"bufferViews,omitempty"`
	Buffers        []buffer     `json:"buffers,omitempty"`
}

type asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
	Copyright string `json:"copyright,omitempty"`
}

type extensions struct {
	Punctual struct {
		Lights []light `json:"lights"`
	} `json:"KHR_lights_punctual,omitzero"`
	Variants struct {
		Variants []variantName `json:"variants"`
	} `json:"KHR_materials_variants,omitzero"`
}

type scene struct {
	Name   string `json:"name,omitempty"`
	Nodes  []int  `json:"nodes,omitempty"`
	Extras any    `json:"extras,omitempty"` // as in a node
}

// extras carries what glTF has no place for.
type extras struct {
	ID          string         `json:"id,omitempty"`
	Components  map[string]any `json:"components,omitempty"`
	Settings    map[string]any `json:"settings,omitempty"`
	TargetNames []string       `json:"targetNames,omitempty"`
}

type node struct {
	Name        string    `json:"name,omitempty"`
	Children    []int     `json:"children,omitempty"`
	Translation []float64 `json:"translation,omitempty"`
	Rotation    []float64 `json:"rotation,omitempty"`
	Scale       []float64 `json:"scale,omitempty"`
	Mesh        *int      `json:"mesh,omitempty"`
	Skin        *int      `json:"skin,omitempty"`
	Camera      *int      `json:"camera,omitempty"`
	Weights     []float32 `json:"weights,omitempty"`
	Extensions  struct {
		Punctual struct {
			Light *int `json:"light"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions,omitzero"`
	Extras any `json:"extras,omitempty"` // an *extras, or JSON from withAuthored
}

type mesh struct {
	Name       string      `json:"name,omitempty"`
	Primitives []primitive `json:"primitives"`
	Extras     any         `json:"extras,omitempty"`
}

type primitive struct {
	Attributes map[string]int   `json:"attributes"`
	Indices    int              `json:"indices"`
	Material   int              `json:"material"`
	Targets    []map[string]int `json:"targets,omitempty"`
	Extensions struct {
		Variants struct {
			Mappings []variantMapping `json:"mappings"`
		} `json:"KHR_materials_variants,omitzero"`
	} `json:"extensions,omitzero"`
}

type material struct {
	Name string `json:"name,omitempty"`
	PBR  struct {
		Color         [4]float32  `json:"baseColorFactor"`
		ColorMap      *textureUse `json:"baseColorTexture,omitempty"`
		Metallic      float32     `json:"metallicFactor"`
		Roughness     float32     `json:"roughnessFactor"`
		MetalRoughMap *textureUse `json:"metallicRoughnessTexture,omitempty"`
	} `json:"pbrMetallicRoughness"`
	NormalMap    *textureUse     `json:"normalTexture,omitempty"`
	OcclusionMap *textureUse     `json:"occlusionTexture,omitempty"`
	EmissiveMap  *textureUse     `json:"emissiveTexture,omitempty"`
	Emissive     [3]float32      `json:"emissiveFactor,omitzero"`
	AlphaMode    string          `json:"alphaMode,omitempty"`
	AlphaCutoff  *float32        `json:"alphaCutoff,omitempty"`
	DoubleSided  bool            `json:"doubleSided,omitempty"`
	Extensions   map[string]any  `json:"extensions,omitempty"`
	Extras       json.RawMessage `json:"extras,omitempty"`
}

type textureUse struct {
	Index      int      `json:"index"`
	TexCoord   int      `json:"texCoord,omitempty"`
	Scale      *float32 `json:"scale,omitempty"`
	Strength   *float32 `json:"strength,omitempty"`
	Extensions struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	} `json:"extensions,omitzero"`
}

type textureTransform struct {
	Offset   [2]float32 `json:"offset"`
	Rotation float32    `json:"rotation"`
	Scale    [2]float32 `json:"scale"`
}

type texture struct {
	Sampler int `json:"sampler"`
	Source  int `json:"source"`
}

type sampler struct {
	MagFilter int `json:"magFilter"`
	MinFilter int `json:"minFilter"`
	WrapS     int `json:"wrapS"`
	WrapT     int `json:"wrapT"`
}

type picture struct {
	Name       string `json:"name,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *int   `json:"bufferView,omitempty"`
	URI        string `json:"uri,omitempty"`
}

type camera struct {
	Name         string       `json:"name,omitempty"`
	Type         string       `json:"type"`
	Perspective  perspective  `json:"perspective,omitzero"`
	Orthographic orthographic `json:"orthographic,omitzero"`
}

type perspective struct {
	FOV  float32 `json:"yfov"`
	Near float32 `json:"znear"`
	Far  float32 `json:"zfar,omitempty"`
}

type orthographic struct {
	HalfWidth  float32 `json:"xmag"`
	HalfHeight float32 `json:"ymag"`
	Near       float32 `json:"znear"`
	Far        float32 `json:"zfar"`
}

type light struct {
	Name      string     `json:"name,omitempty"`
	Type      string     `json:"type"`
	Color     [3]float32 `json:"color"`
	Intensity float32    `json:"intensity"`
	Range     float32    `json:"range,omitempty"`
	Spot      struct {
		Inner float32 `json:"innerConeAngle"`
		Outer float32 `json:"outerConeAngle"`
	} `json:"spot,omitzero"`
}

type skin struct {
	Name         string `json:"name,omitempty"`
	Joints       []int  `json:"joints"`
	InverseBinds int    `json:"inverseBindMatrices"`
}

type animation struct {
	Name     string     `json:"name,omitempty"`
	Channels []channel  `json:"channels"`
	Samplers []curve    `json:"samplers"`
	Extras   clipExtras `json:"extras,omitzero"`
}

type channel struct {
	Sampler int    `json:"sampler"`
	Target  target `json:"target"`
}

type target struct {
	Node       int    `json:"node"`
	Path       string `json:"path"`
	Extensions struct {
		Pointer struct {
			Pointer string `json:"pointer"`
		} `json:"KHR_animation_pointer"`
	} `json:"extensions,omitzero"`
}

// MarshalJSON leaves the node out of a pointer, which must have none.
func (t target) MarshalJSON() ([]byte, error) {
	type plain target
	out := struct {
		Node *int `json:"node,omitempty"`
		plain
	}{plain: plain(t)}
	if t.Path != "pointer" {
		out.Node = &t.Node
	}
	return json.Marshal(out)
}

type curve struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

type accessor struct {
	BufferView    int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Normalized    bool      `json:"normalized,omitempty"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
}

type bufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset,omitempty"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target,omitempty"`
}

type buffer struct {
	ByteLength int `json:"byteLength"`
}

// glTF takes these numbers from OpenGL.
const (
	unsignedByte  = 5121
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126

	vertexData = 34962
	indexData  = 34963

	nearest              = 9728
	linear               = 9729
	nearestMipmapNearest = 9984
	linearMipmapLinear   = 9987

	repeat         = 10497
	clampToEdge    = 33071
	mirroredRepeat = 33648
)
