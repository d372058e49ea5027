package engine

import (
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
)

// accessor moves a Value in and out of a Go struct. It works by offset, so
// that loading and editing a million entities need no reflection outside lists.
type accessor struct {
	field  *Field
	offset uintptr
	goType reflect.Type
	goKind reflect.Kind
	// negated is set when a bool holds the opposite of its field, which lets the
	// zero value of a struct stand for a default of true.
	negated bool
}

func (a *accessor) read(owner unsafe.Pointer) Value {
	p := unsafe.Add(owner, a.offset)
	switch kind := a.field.Kind; kind {
	case KindBool:
		return BoolValue(*(*bool)(p) != a.negated)
	case KindInt, KindFloat:
		return Value{Kind: kind, Num: [3]float64{readNumber(p, a.goKind)}}
	case KindVec2:
		return Vec2Value(*(*mgl64.Vec2)(p))
	case KindVec3:
		return Vec3Value(*(*mgl64.Vec3)(p))
	case KindColor:
		return ColorValue(*(*Color)(p))
	case KindAsset:
		return AssetValue(*(*assets.Ref)(p))
	case KindEntity:
		return EntityValue(*(*uuid.UUID)(p))
	case KindList:
		v := Value{Kind: KindList}
		items := reflect.NewAt(a.goType, p).Elem()
		if a.goKind != reflect.Slice {
			items = reflect.ValueOf(items.Addr().Interface().(frozenList).slice())
		}
		v.List = slices.Grow(v.List, items.Len())
		for i := range items.Len() {
			v.List = append(v.List, a.field.Elem.access.read(items.Index(i).Addr().UnsafePointer()))
		}
		return v
	case KindStruct:
		members := make([]Value, len(a.field.Fields))
		for i, member := range a.field.Fields {
			members[i] = member.access.read(p)
		}
		return StructValue(members...)
	default:
		text := *(*string)(p)
		if text == "" && a.goType == reflect.TypeFor[Finish]() {
			text = string(PlainFinish) // so that a Material literal that names none can be saved
		}
		return Value{Kind: kind, Text: text}
	}
}

func (a *accessor) write(owner unsafe.Pointer, v Value) {
	p := unsafe.Add(owner, a.offset)
	switch a.field.Kind {
	case KindBool:
		*(*bool)(p) = v.Bool() != a.negated
	case KindInt, KindFloat:
		writeNumber(p, a.goKind, v.Num[0])
	case KindVec2:
		*(*mgl64.Vec2)(p) = v.Vec2()
	case KindVec3:
		*(*mgl64.Vec3)(p) = v.Num
	case KindColor:
		*(*Color)(p) = v.Color()
	case KindAsset:
		*(*assets.Ref)(p) = v.Asset()
	case KindEntity:
		*(*uuid.UUID)(p) = v.ID
	case KindList:
		sliceType := a.goType
		if a.goKind != reflect.Slice {
			sliceType = reflect.SliceOf(a.field.Elem.access.goType)
		}
		items := reflect.Zero(sliceType)
		if len(v.List) > 0 {
			items = reflect.MakeSlice(sliceType, len(v.List), len(v.List))
		}
		for i, item := range v.List {
			a.field.Elem.access.write(items.Index(i).Addr().UnsafePointer(), item)
		}
		if list := reflect.NewAt(a.goType, p); a.goKind == reflect.Slice {
			list.Elem().Set(items)
		} else {
			list.Interface().(frozenList).setSlice(items.Interface())
		}
	case KindStruct:
		for i, member := range a.field.Fields {
			member.access.write(p, v.List[i])
		}
	case KindEnum:
		// Sharing the option's text saves a string for every entity.
		if i := slices.Index(a.field.Options, v.Text); i >= 0 {
			v.Text = a.field.Options[i]
		}
		*(*string)(p) = v.Text
	default:
		*(*string)(p) = v.Text
	}
}

func readNumber(p unsafe.Pointer, kind reflect.Kind) float64 {
	switch kind {
	case reflect.Int:
		return float64(*(*int)(p))
	case reflect.Int8:
		return float64(*(*int8)(p))
	case reflect.Int16:
		return float64(*(*int16)(p))
	case reflect.Int32:
		return float64(*(*int32)(p))
	case reflect.Int64:
		return float64(*(*int64)(p))
	case reflect.Uint:
		return float64(*(*uint)(p))
	case reflect.Uint8:
		return float64(*(*uint8)(p))
	case reflect.Uint16:
		return float64(*(*uint16)(p))
	case reflect.Uint32:
		return float64(*(*uint32)(p))
	case reflect.Uint64:
		return float64(*(*uint64)(p))
	case reflect.Float32:
		// Through its shortest decimal, so that 0.1 reads back as 0.1.
		var text [32]byte
		f, _ := strconv.ParseFloat(string(strconv.AppendFloat(text[:0], float64(*(*float32)(p)), 'g', -1, 32)), 64)
		return f
	default:
		return *(*float64)(p)
	}
}

func writeNumber(p unsafe.Pointer, kind reflect.Kind, n float64) {
	switch kind {
	case reflect.Int:
		*(*int)(p) = int(n)
	case reflect.Int8:
		*(*int8)(p) = int8(n)
	case reflect.Int16:
		*(*int16)(p) = int16(n)
	case reflect.Int32:
		*(*int32)(p) = int32(n)
	case reflect.Int64:
		*(*int64)(p) = int64(n)
	case reflect.Uint:
		*(*uint)(p) = uint(n)
	case reflect.Uint8:
		*(*uint8)(p) = uint8(n)
	case reflect.Uint16:
		*(*uint16)(p) = uint16(n)
	case reflect.Uint32:
		*(*uint32)(p) = uint32(n)
	case reflect.Uint64:
		*(*uint64)(p) = uint64(n)
	case reflect.Float32:
		*(*float32)(p) = float32(n)
	default:
		*(*float64)(p) = n
	}
}
