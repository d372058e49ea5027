package engine

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
)

// Kind is the type of a field's value.
type Kind uint8

// The kinds of value. Their numbers are stored in journals, so new ones go last.
const (
	KindBool   Kind = iota + 1 // Num[0] is 0 or 1
	KindInt                    // Num[0]
	KindFloat                  // Num[0]
	KindVec2                   // Num[:2]
	KindVec3                   // Num
	KindColor                  // Num[0] holds 0xRRGGBBAA
	KindString                 // Text
	KindEnum                   // Text
	KindAsset                  // Text is the path, ID the asset's id
	KindEntity                 // ID, zero for none
	KindList                   // List holds the items
	KindStruct                 // List holds one value for each of the field's Fields
	KindYAML                   // Text is a YAML value of any shape
)

var kindNames = [...]string{
	"nothing", "bool", "int", "float", "vec2", "vec3", "color", "string",
	"enum", "asset", "entity", "list", "struct", "yaml",
}

// String returns the name that diorama.yaml uses for the kind.
func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return kindNames[0]
}

// Value is the content of one field, whatever its Go type. Treat List as
// immutable: values share it.
type Value struct {
	Kind Kind
	Num  [3]float64
	Text string
	ID   uuid.UUID
	List []Value
}

// RawYAML is a field whose value is YAML of any shape, kept as text.
type RawYAML string

// BoolValue returns a value of KindBool.
func BoolValue(b bool) Value {
	if b {
		return Value{Kind: KindBool, Num: [3]float64{1}}
	}
	return Value{Kind: KindBool}
}

// IntValue returns a value of KindInt.
func IntValue(n int64) Value { return Value{Kind: KindInt, Num: [3]float64{float64(n)}} }

// FloatValue returns a value of KindFloat.
func FloatValue(f float64) Value { return Value{Kind: KindFloat, Num: [3]float64{f}} }

// Vec2Value returns a value of KindVec2.
func Vec2Value(v mgl64.Vec2) Value { return Value{Kind: KindVec2, Num: [3]float64{v[0], v[1]}} }

// Vec3Value returns a value of KindVec3.
func Vec3Value(v mgl64.Vec3) Value { return Value{Kind: KindVec3, Num: v} }

// ColorValue returns a value of KindColor.
func ColorValue(c Color) Value {
	packed := uint32(c.R)<<24 | uint32(c.G)<<16 | uint32(c.B)<<8 | uint32(c.A)
	return Value{Kind: KindColor, Num: [3]float64{float64(packed)}}
}

// StringValue returns a value of KindString.
func StringValue(s string) Value { return Value{Kind: KindString, Text: s} }

// EnumValue returns a value of KindEnum.
func EnumValue(s string) Value { return Value{Kind: KindEnum, Text: s} }

// AssetValue returns a value of KindAsset.
func AssetValue(r assets.Ref) Value { return Value{Kind: KindAsset, Text: r.Path, ID: r.ID} }

// EntityValue returns a value of KindEntity.
func EntityValue(id uuid.UUID) Value { return Value{Kind: KindEntity, ID: id} }

// ListValue returns a value of KindList.
func ListValue(items ...Value) Value { return Value{Kind: KindList, List: items} }

// StructValue returns a value of KindStruct.
func StructValue(fields ...Value) Value { return Value{Kind: KindStruct, List: fields} }

// YAMLValue returns a value of KindYAML.
func YAMLValue(text string) Value { return Value{Kind: KindYAML, Text: text} }

// Bool reads a value of KindBool.
func (v Value) Bool() bool { return v.Num[0] != 0 }

// Int reads a value of KindInt.
func (v Value) Int() int64 { return int64(v.Num[0]) }

// Float reads a value of KindFloat or KindInt.
func (v Value) Float() float64 { return v.Num[0] }

// Vec2 reads a value of KindVec2.
func (v Value) Vec2() mgl64.Vec2 { return mgl64.Vec2{v.Num[0], v.Num[1]} }

// Vec3 reads a value of KindVec3.
func (v Value) Vec3() mgl64.Vec3 { return v.Num }

// Color reads a value of KindColor.
func (v Value) Color() Color {
	packed := uint32(v.Num[0])
	return Color{uint8(packed >> 24), uint8(packed >> 16), uint8(packed >> 8), uint8(packed)}
}

// Asset reads a value of KindAsset.
func (v Value) Asset() assets.Ref { return assets.Ref{Path: v.Text, ID: v.ID} }

// Equal reports whether two values hold the same data.
func (v Value) Equal(other Value) bool {
	return v.Kind == other.Kind && v.Num == other.Num && v.Text == other.Text && v.ID == other.ID &&
		slices.EqualFunc(v.List, other.List, Value.Equal)
}

// Map returns a copy of v in which change has replaced each value of the given
// kind, at any depth. It serves to redirect entity and asset references.
func (v Value) Map(kind Kind, change func(Value) Value) Value {
	if v.Kind == kind {
		return change(v)
	}
	if len(v.List) > 0 {
		items := make([]Value, len(v.List))
		for i, item := range v.List {
			items[i] = item.Map(kind, change)
		}
		v.List = items
	}
	return v
}
