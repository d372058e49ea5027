package gltf

import "encoding/json"

// Document is the part of a glTF file that Diorama reads. The fields follow the specification.
type Document struct {
	Asset struct {
		Version, MinVersion string
	}
	ExtensionsUsed, ExtensionsRequired []string

	Scene       Index
	Scenes      []struct{ Nodes []Int }
	Nodes       []Node
	Meshes      []Mesh
	Materials   []Material
	Textures    []Texture
	Images      []Image
	Samplers    []Sampler
	Skins       []Skin
	Animations  []Animation
	Cameras     []Camera
	Accessors   []Accessor
	BufferViews []BufferView
	Buffers     []Buffer
	Extensions  struct {
		Lights struct{ Lights []Light } `json:"KHR_lights_punctual"`
	}
}

// Node is an entry of "nodes".
type Node struct {
	Name               string
	Children           []Int
	Mesh, Skin, Camera Index
	Matrix             *[16]float64
	Translation, Scale *[3]float32
	Rotation           *[4]float32
	Weights            []float32
	Extensions         struct {
		Light      struct{ Light Index }                 `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes map[string]Index } `json:"EXT_mesh_gpu_instancing"`
	}
}

// Mesh is an entry of "meshes".
type Mesh struct {
	Name       string
	Primitives []Primitive
	Weights    []float32
	Extras     json.RawMessage
}

// TargetNames returns the names of the morph targets, which exporters put in the extras.
func (m *Mesh) TargetNames() []string {
	var extras struct{ TargetNames []string }
	_ = json.Unmarshal(m.Extras, &extras) // extras may hold anything
	return extras.TargetNames
}

// The primitive modes that draw triangles.
const (
	Triangles     = 4
	TriangleStrip = 5
	TriangleFan   = 6
)

// Primitive is an entry of a mesh's "primitives".
type Primitive struct {
	Attributes              map[string]Index
	Indices, Material, Mode Index
	Targets                 []map[string]Index
}

// Material is an entry of "materials".
type Material struct {
	Name string
	PBR  struct {
		BaseColorFactor                            *[4]float32
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture TextureUse
	} `json:"pbrMetallicRoughness"`
	NormalTexture, OcclusionTexture, EmissiveTexture TextureUse

	EmissiveFactor [3]float32
	AlphaMode      string
	AlphaCutoff    *float32
	DoubleSided    bool
	Extensions     struct {
		Unlit        *struct{}                            `json:"KHR_materials_unlit"`
		Emissive     struct{ EmissiveStrength *float32 }  `json:"KHR_materials_emissive_strength"`
		Transmission struct{ TransmissionFactor float32 } `json:"KHR_materials_transmission"`
		Glossy       *struct {
			DiffuseFactor    *[4]float32
			DiffuseTexture   TextureUse
			GlossinessFactor *float32
			GlossinessMap    TextureUse `json:"specularGlossinessTexture"`
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

// TextureUse is a material's reference to a texture.
type TextureUse struct {
	Index           Index
	TexCoord        Int
	Scale, Strength *float32
	Extensions      struct {
		Transform struct {
			Offset   [2]float32
			Scale    *[2]float32
			Rotation float32
			TexCoord Index
		} `json:"KHR_texture_transform"`
	}
}

// Texture is an entry of "textures".
type Texture struct {
	Source, Sampler Index
	Extensions      struct {
		WebP struct{ Source Index } `json:"EXT_texture_webp"`
	}
}

// Image is an entry of "images".
type Image struct {
	Name, URI  string
	BufferView Index
}

// The OpenGL constants of samplers.
const (
	Nearest              = 9728
	Linear               = 9729
	NearestMipmapNearest = 9984
	NearestMipmapLinear  = 9986
	ClampToEdge          = 33071
	MirroredRepeat       = 33648
)

// Sampler is an entry of "samplers".
type Sampler struct{ MagFilter, MinFilter, WrapS, WrapT Int }

// Skin is an entry of "skins".
type Skin struct {
	Name                string
	Joints              []Int
	InverseBindMatrices Index
}

// Animation is an entry of "animations".
type Animation struct {
	Name     string
	Channels []Channel
	Samplers []struct {
		Input, Output Index
		Interpolation string
	}
}

// Channel is an entry of an animation's "channels".
type Channel struct {
	Sampler Int
	Target  struct {
		Node Index
		Path string
	}
}

// Camera is an entry of "cameras".
type Camera struct {
	Name, Type   string
	Perspective  struct{ YFOV, ZNear, ZFar float32 }
	Orthographic struct{ YMag, ZNear, ZFar float32 }
}

// Light is an entry of the lights of KHR_lights_punctual.
type Light struct {
	Name, Type string
	Color      *[3]float32
	Intensity  *float32
	Range      float32
	Spot       struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

// Accessor is an entry of "accessors".
type Accessor struct {
	Span
	Count      Int
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           Int
		Indices, Values Span
	}
}

// Span is where an accessor's numbers lie.
type Span struct {
	BufferView                Index
	ByteOffset, ComponentType Int
}

// BufferView is an entry of "bufferViews".
type BufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride Int }

// Buffer is an entry of "buffers".
type Buffer struct {
	URI        string
	ByteLength Int
}
