package gltf

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/diorama-editor/diorama/assets/internal/draco"
)

// Document is the part of a glTF file that Diorama reads. The fields follow the specification.
type Document struct {
	Asset struct {
		Version, MinVersion, Copyright string
	}
	ExtensionsUsed, ExtensionsRequired []string

	Scene       Index
	Scenes      []Scene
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
		Lights   struct{ Lights []Light }                   `json:"KHR_lights_punctual"`
		Variants struct{ Variants []struct{ Name string } } `json:"KHR_materials_variants"`
	}
}

// Scene is an entry of "scenes".
type Scene struct {
	Nodes  []Int
	Extras json.RawMessage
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
	Extras             json.RawMessage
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
	Extras                  json.RawMessage
	Extensions              struct {
		Draco *struct {
			BufferView Int
			Attributes map[string]Int
		} `json:"KHR_draco_mesh_compression"`
		Variants struct {
			Mappings []struct {
				Material Int
				Variants []Int
			}
		} `json:"KHR_materials_variants"`
	}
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
	Extensions     map[string]json.RawMessage
	Extras         json.RawMessage
}

// MaterialExtensions are those of a material's extensions that change how it is drawn.
type MaterialExtensions struct {
	Unlit    *struct{}
	Emissive struct{ EmissiveStrength *float32 }
	Glossy   *struct {
		DiffuseFactor    *[4]float32
		DiffuseTexture   TextureUse
		GlossinessFactor *float32
		GlossinessMap    TextureUse `json:"specularGlossinessTexture"`
	}
}

// Drawn parses the extensions that change how the material is drawn.
func (m *Material) Drawn() (x MaterialExtensions, err error) {
	parse := func(name string, into any) {
		if text := m.Extensions[name]; text != nil && err == nil {
			if err = json.Unmarshal(text, into); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	parse("KHR_materials_unlit", &x.Unlit)
	parse("KHR_materials_emissive_strength", &x.Emissive)
	parse("KHR_materials_pbrSpecularGlossiness", &x.Glossy)
	return x, err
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
		WebP  struct{ Source Index } `json:"EXT_texture_webp"`
		Basis struct{ Source Index } `json:"KHR_texture_basisu"`
		DDS   struct{ Source Index } `json:"MSFT_texture_dds"`
	}
}

// Image returns the texture's image. A PNG or JPEG beside a block-compressed one is its original, so it comes first.
func (t *Texture) Image() Index {
	return cmp.Or(t.Extensions.WebP.Source, t.Source, t.Extensions.Basis.Source, t.Extensions.DDS.Source)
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
	Extras   json.RawMessage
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
		Node       Index
		Path       string
		Extensions struct {
			Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
		}
	}
}

// Camera is an entry of "cameras".
type Camera struct {
	Name, Type   string
	Perspective  struct{ YFOV, ZNear, ZFar float32 }
	Orthographic struct{ XMag, YMag, ZNear, ZFar float32 }
	Extras       json.RawMessage
}

// Light is an entry of the lights of KHR_lights_punctual.
type Light struct {
	Name, Type string
	Color      *[3]float32
	Intensity  *float32
	Range      float32
	Extras     json.RawMessage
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

	held []byte // decompressed numbers, in place of a buffer view
}

// BufferView is an entry of "bufferViews".
type BufferView struct {
	Slice
	ByteStride Int
	Extensions struct {
		EXT *MeshoptView `json:"EXT_meshopt_compression"`
		KHR *MeshoptView `json:"KHR_meshopt_compression"`
	}

	draco *draco.Mesh // what it decodes to, once a primitive has asked
}

// Slice is a part of a buffer.
type Slice struct{ Buffer, ByteOffset, ByteLength Int }

// MeshoptView is the compressed form of a buffer view.
type MeshoptView struct {
	Slice
	ByteStride, Count Int
	Mode, Filter      string

	decoded []byte
}

// Buffer is an entry of "buffers".
type Buffer struct {
	URI        string
	ByteLength Int
}
