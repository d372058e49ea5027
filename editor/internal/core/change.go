package core

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
)

// A change is a run of operations as bytes: what history holds and the journal
// stores. It names entities by id and components and fields by name, so that a
// later version can read it. Each operation ends in its own length, which lets
// undo walk backwards.

type opCode byte

// Journals store these numbers.
const (
	opSet opCode = iota + 1
	opAdd
	opRemove
	opRename
	opSpawn
	opDespawn
	opPlace
	opFileReplace // only in the first release's journals
	opFileText
	opFileRanges
	opText
)

func (c opCode) isFile() bool { return c == opFileReplace || c == opFileText || c == opFileRanges }

// op is one elementary edit.
type op struct {
	code          opCode
	id            uuid.UUID
	schema        *engine.Schema // opAdd, opRemove
	field         *engine.Field  // opSet
	value         engine.Value   // opSet
	parent, after uuid.UUID      // opSpawn, opPlace
	name          string         // opRename, opSpawn; the path for opFileReplace
	file          *fileChange    // the operations on files
	text          componentText  // opText
}

const trailerSize = 4

func (o *op) appendTo(out []byte) []byte {
	start := len(out)
	out = append(append(out, byte(o.code)), o.id[:]...)
	switch o.code {
	case opSet:
		out = appendText(appendText(out, o.field.Schema().Name), o.field.Name)
		out = appendValue(out, o.field, &o.value)
	case opAdd, opRemove:
		out = appendText(out, o.schema.Name)
	case opRename:
		out = appendText(out, o.name)
	case opSpawn, opPlace:
		out = appendText(append(append(out, o.parent[:]...), o.after[:]...), o.name)
	case opFileText, opFileRanges:
		out = o.file.appendTo(out)
	case opText:
		out = appendText(appendText(appendText(out, o.text.component), o.text.field), o.text.text)
	}
	return binary.LittleEndian.AppendUint32(out, uint32(len(out)-start))
}

func boolByte(b bool) byte {
	if b {
		return 1
	}
	return 0
}

func appendText[T string | []byte](out []byte, text T) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

// numbersIn is how much of Value.Num a kind uses.
func numbersIn(kind engine.Kind) int {
	switch kind {
	case engine.KindBool, engine.KindInt, engine.KindFloat, engine.KindColor:
		return 1
	case engine.KindVec2:
		return 2
	case engine.KindVec3:
		return 3
	default:
		return 0
	}
}

func appendValue(out []byte, f *engine.Field, v *engine.Value) []byte {
	out = append(out, byte(f.Kind))
	for _, n := range v.Num[:numbersIn(f.Kind)] {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(n))
	}
	switch f.Kind {
	case engine.KindString, engine.KindEnum, engine.KindYAML:
		out = appendText(out, v.Text)
	case engine.KindAsset:
		out = append(appendText(out, v.Text), v.ID[:]...)
	case engine.KindEntity:
		out = append(out, v.ID[:]...)
	case engine.KindList:
		out = binary.AppendUvarint(out, uint64(len(v.List)))
		for i := range v.List {
			out = appendValue(out, f.Elem, &v.List[i])
		}
	case engine.KindStruct:
		out = binary.AppendUvarint(out, uint64(len(v.List)))
		for i, member := range f.Fields {
			out = appendValue(appendText(out, member.Name), member, &v.List[i])
		}
	}
	return out
}

var errDamaged = errors.New("the record is damaged")

// decoder reads what the append functions wrote. After a failure it yields
// zeros and keeps the first error.
type decoder struct {
	data     []byte
	err      error
	registry *engine.Registry
	// A large change names one field over and over.
	lastSchema *engine.Schema
	lastField  *engine.Field
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err = err
	}
	d.data = nil
}

var zeros [idSize]byte

// take returns the next n bytes, where n is at most an id's size.
func (d *decoder) take(n int) []byte {
	if n > len(d.data) {
		d.fail(errDamaged)
		return zeros[:n]
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) id() uuid.UUID { return uuid.UUID(d.take(idSize)) }

func (d *decoder) flag() bool { return d.take(1)[0] != 0 }

func (d *decoder) float() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))) }

func (d *decoder) number() int {
	n, size := binary.Uvarint(d.data)
	if size <= 0 || n > math.MaxInt32 {
		d.fail(errDamaged)
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// count reads a length that cannot exceed the bytes that are left.
func (d *decoder) count() int {
	n := d.number()
	if n > len(d.data) {
		d.fail(errDamaged)
		return 0
	}
	return n
}

func (d *decoder) text() []byte {
	n := d.count()
	text := d.data[:n:n]
	d.data = d.data[n:]
	return text
}

func (d *decoder) op(o *op) {
	o.code, o.id = opCode(d.take(1)[0]), d.id()
	switch o.code {
	case opSet:
		d.set(o)
	case opAdd, opRemove:
		name := d.text()
		if o.schema = d.schema(name); o.schema == nil {
			if o.text = (componentText{component: string(name)}); o.code == opAdd {
				o.text.text = "{}"
			}
			o.code = opText
		}
	case opRename:
		o.name = string(d.text())
	case opSpawn, opPlace:
		o.parent, o.after, o.name = d.id(), d.id(), string(d.text())
	case opFileReplace:
		o.name, o.file = string(d.text()), &fileChange{}
		exists := d.flag()
		if content := d.text(); exists {
			o.file.to = content
		}
	case opFileText, opFileRanges:
		o.file = d.fileChange(o)
	case opText:
		o.text = componentText{string(d.text()), string(d.text()), string(d.text())}
	case opDespawn:
	default:
		d.fail(errDamaged)
	}
	d.take(trailerSize)
}

// set reads an opSet, which becomes an opText if the registry has no field that fits it.
func (d *decoder) set(o *op) {
	component, field := d.text(), d.text()
	if o.field = d.field(d.schema(component), field); o.field != nil {
		attempt := decoder{data: d.data}
		if o.value = attempt.value(o.field); attempt.err == nil && o.field.Check(o.value) == nil {
			d.data = attempt.data
			return
		}
	}
	o.code, o.text = opText, componentText{string(component), string(field), d.valueText()}
}

func (d *decoder) schema(name []byte) *engine.Schema {
	if d.lastSchema != nil && d.lastSchema.Name == string(name) {
		return d.lastSchema
	}
	d.lastSchema = d.registry.Lookup(string(name))
	for _, s := range d.registry.All() {
		if s.Hidden && s.Name == string(name) {
			d.lastSchema = s
		}
	}
	return d.lastSchema
}

func (d *decoder) field(s *engine.Schema, name []byte) *engine.Field {
	if s == nil {
		return nil
	}
	if f := d.lastField; f == nil || f.Schema() != s || f.Name != string(name) {
		d.lastField = s.Field(string(name))
	}
	return d.lastField
}

var errOtherType = errors.New("the value is not of the field's type")

func (d *decoder) value(f *engine.Field) engine.Value {
	v := engine.Value{Kind: engine.Kind(d.take(1)[0])}
	if v.Kind != f.Kind {
		d.fail(errOtherType)
		return f.Default
	}
	for i := range numbersIn(v.Kind) {
		v.Num[i] = d.float()
	}
	switch v.Kind {
	case engine.KindString, engine.KindEnum, engine.KindYAML:
		v.Text = string(d.text())
	case engine.KindAsset:
		v.Text, v.ID = string(d.text()), d.id()
	case engine.KindEntity:
		v.ID = d.id()
	case engine.KindList:
		for range d.count() {
			v.List = append(v.List, d.value(f.Elem))
		}
	case engine.KindStruct:
		for _, member := range f.Fields {
			v.List = append(v.List, member.Default)
		}
		for range d.count() {
			name := d.text()
			member := f.Field(string(name))
			if member == nil {
				d.fail(errOtherType)
				break
			}
			v.List[member.Index()] = d.value(member)
		}
	}
	return v
}

// lastOp splits a change that this process wrote before its final operation.
func lastOp(change []byte) (rest, last []byte) {
	end := len(change) - trailerSize
	start := end - int(binary.LittleEndian.Uint32(change[end:]))
	return change[:start], change[start:]
}
