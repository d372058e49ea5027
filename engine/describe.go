package engine

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
)

// maxNesting also stops a type that contains itself.
const maxNesting = 8

// describeStruct turns a tagged struct into fields that can read and write it.
func describeStruct(t reflect.Type, depth int) ([]*Field, error) {
	var fields []*Field
	for member := range t.Fields() {
		name, _, _ := strings.Cut(member.Tag.Get("yaml"), ",")
		if !member.IsExported() || name == "-" {
			continue
		}
		f, err := describe(member.Type, member.Tag, depth)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", member.Name, err)
		}
		if name == "" {
			name = snakeCase(member.Name)
		}
		f.Name, f.Doc, f.Former = name, member.Tag.Get("doc"), splitTag(member.Tag, "former")
		f.access.offset = member.Offset
		fields = append(fields, f)
	}
	return fields, nil
}

var specialKinds = map[reflect.Type]Kind{
	reflect.TypeFor[mgl64.Vec2](): KindVec2,
	reflect.TypeFor[mgl64.Vec3](): KindVec3,
	reflect.TypeFor[Color]():      KindColor,
	reflect.TypeFor[assets.Ref](): KindAsset,
	reflect.TypeFor[uuid.UUID]():  KindEntity,
	reflect.TypeFor[RawYAML]():    KindYAML,
}

func describe(t reflect.Type, tag reflect.StructTag, depth int) (*Field, error) {
	if depth > maxNesting {
		return nil, errors.New("it is nested too deeply")
	}
	f := &Field{
		Kind: specialKinds[t], Unit: tag.Get("unit"), AssetType: tag.Get("asset"), Hint: tag.Get("hint"),
		Min: math.Inf(-1), Max: math.Inf(1),
	}
	var err error
	switch kind := t.Kind(); {
	case f.Kind != 0:
	case kind == reflect.Bool:
		f.Kind = KindBool
	case reflect.Int <= kind && kind <= reflect.Int64:
		f.Kind = KindInt
		if t.Bits() < 64 {
			f.Min, f.Max = -math.Exp2(float64(t.Bits()-1)), math.Exp2(float64(t.Bits()-1))-1
		}
	case reflect.Uint <= kind && kind <= reflect.Uint64:
		f.Kind, f.Min = KindInt, 0
		if t.Bits() < 64 {
			f.Max = math.Exp2(float64(t.Bits())) - 1
		}
	case kind == reflect.Float32:
		f.Kind, f.Min, f.Max = KindFloat, -3.4e38, 3.4e38
	case kind == reflect.Float64:
		f.Kind = KindFloat
	case kind == reflect.String:
		f.Kind = KindString
		if f.Options = splitTag(tag, "enum"); f.Options != nil {
			f.Kind = KindEnum
		}
	case kind == reflect.Slice:
		f.Kind = KindList
		f.Elem, err = describe(t.Elem(), tag, depth+1)
	case reflect.PointerTo(t).Implements(reflect.TypeFor[frozenList]()):
		f.Kind = KindList
		f.Elem, err = describe(reflect.TypeOf(reflect.New(t).Interface().(frozenList).slice()).Elem(), tag, depth+1)
	case kind == reflect.Struct:
		f.Kind = KindStruct
		f.Fields, err = describeStruct(t, depth+1)
	default:
		err = fmt.Errorf("%v cannot be saved in a scene; tag it `yaml:\"-\"` to leave it out", t)
	}
	if err != nil {
		return nil, err
	}
	f.access = accessor{field: f, goType: t, goKind: t.Kind(), negated: tag.Get("negated") == "true"}
	return f, errors.Join(readBound(tag, "min", &f.Min), readBound(tag, "max", &f.Max), readDefault(tag, f))
}

func readBound(tag reflect.StructTag, key string, bound *float64) (err error) {
	if text, ok := tag.Lookup(key); ok {
		if *bound, err = strconv.ParseFloat(text, 64); err != nil {
			return fmt.Errorf("the tag %s:%q is not a number", key, text)
		}
	}
	return nil
}

func readDefault(tag reflect.StructTag, f *Field) error {
	text, ok := tag.Lookup("default")
	if !ok {
		return nil
	}
	switch f.Kind {
	case KindInt, KindFloat:
		f.Default.Kind = f.Kind
		return readBound(tag, "default", &f.Default.Num[0])
	case KindBool:
		b, err := strconv.ParseBool(text)
		f.Default = BoolValue(b)
		return err
	case KindColor:
		c, err := ParseColor(text)
		f.Default = ColorValue(c)
		return err
	case KindString, KindEnum:
		f.Default = Value{Kind: f.Kind, Text: text}
	}
	return nil
}

func splitTag(tag reflect.StructTag, key string) []string {
	if text := tag.Get(key); text != "" {
		return strings.Split(text, ",")
	}
	return nil
}

// snakeCase turns MaxHP into max_hp and AIPriority into ai_priority.
func snakeCase(name string) string {
	var out strings.Builder
	runes := []rune(name)
	for i, c := range runes {
		startsWord := i > 0 && unicode.IsUpper(c) &&
			(!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
		if startsWord {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}
