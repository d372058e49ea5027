package gltf

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/diorama-editor/diorama/assets/internal/draco"
	"github.com/diorama-editor/diorama/assets/internal/meshopt"
)

// Decompressing may use, over the whole file, freeBytes plus compression times the size of its data.
const compression = 16384

// unpacking accounts for memory that a decompressor takes.
func (f *File) unpacking(size int) error {
	f.worked += size
	if limit := freeBytes + compression*f.held; f.worked > limit {
		return fmt.Errorf("decompressing it takes more than the limit of %d MiB for %d bytes of data", limit>>20, f.held)
	}
	return nil
}

// keepUnpacked accounts for decompressed data, which then counts as if the file held it.
func (f *File) keepUnpacked(size int) error {
	if f.unpacked += size; f.unpacked > MaxDecoded {
		return fmt.Errorf("it decompresses to more than the limit of %d MiB", MaxDecoded>>20)
	}
	return nil
}

// meshopt returns the view's compressed form, or nil.
func (v *BufferView) meshopt() *MeshoptView { return cmp.Or(v.Extensions.KHR, v.Extensions.EXT) }

func (f *File) meshoptView(view *MeshoptView) ([]byte, error) {
	if view.decoded != nil {
		return view.decoded, nil
	}
	data, err := f.slice(view.Slice)
	if err != nil {
		return nil, err
	}
	size := int(view.Count) * int(view.ByteStride)
	if size > meshopt.MaxExpansion*len(data) {
		return nil, fmt.Errorf("%d bytes cannot hold %d elements", len(data), view.Count)
	}
	if err := cmp.Or(f.unpacking(size), f.keepUnpacked(size)); err != nil {
		return nil, err
	}
	out := make([]byte, size)
	if err := meshopt.Decode(out, data, int(view.ByteStride), view.Mode, view.Filter); err != nil {
		return nil, err
	}
	view.decoded = out
	return out, nil
}

// Decompress returns a primitive whose accessors hold what p's Draco data holds, or p if it has none.
func (f *File) Decompress(p *Primitive) (*Primitive, error) {
	source := p.Extensions.Draco
	if source == nil {
		return p, nil
	}
	mesh, err := f.dracoMesh(int(source.BufferView))
	if err != nil {
		return nil, fmt.Errorf("its Draco data: %w", err)
	}
	add := func(a Accessor) Index {
		f.Accessors = append(f.Accessors, a)
		return Index{len(f.Accessors) - 1, true}
	}
	out := *p
	out.Attributes, out.Mode = maps.Clone(p.Attributes), Index{}
	out.Indices = add(Accessor{Span: Span{ComponentType: typeUint32, held: bytesOf(mesh.Indices)}, Count: Int(len(mesh.Indices)), Type: "SCALAR"})
	byID := map[Int]*draco.Attribute{}
	for i := range mesh.Attributes {
		byID[Int(mesh.Attributes[i].ID)] = &mesh.Attributes[i]
	}
	for name, id := range source.Attributes {
		if !p.Attributes[name].Set {
			continue
		}
		declared, err := At(f.Accessors, p.Attributes[name].Value, "accessor")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		a := byID[id]
		if a == nil || a.Width != widths[declared.Type] {
			return nil, fmt.Errorf("%s: its Draco data has no attribute %d of the type %.20q", name, id, declared.Type)
		}
		span := Span{ComponentType: dracoTypes[a.Type], held: a.Data}
		out.Attributes[name] = add(Accessor{Span: span, Count: Int(mesh.Points), Type: declared.Type, Normalized: declared.Normalized})
	}
	return &out, nil
}

var dracoTypes = map[draco.Type]Int{
	draco.Int8: typeInt8, draco.Uint8: typeUint8, draco.Int16: typeInt16, draco.Uint16: typeUint16,
	draco.Int32: typeUint32, draco.Uint32: typeUint32, draco.Float32: typeFloat32,
}

func (f *File) dracoMesh(view int) (*draco.Mesh, error) {
	data, _, err := f.View(view)
	if err != nil {
		return nil, err
	}
	if known := f.BufferViews[view].draco; known != nil {
		return known, nil
	}
	before := f.worked
	mesh, err := draco.Decode(data, func(size int) error {
		if f.worked+size-before > MaxDecoded {
			return fmt.Errorf("decompressing it takes more than the limit of %d MiB", MaxDecoded>>20)
		}
		return f.unpacking(size)
	})
	if err != nil {
		return nil, err
	}
	size := 4 * len(mesh.Indices)
	for _, a := range mesh.Attributes {
		size += len(a.Data)
	}
	f.BufferViews[view].draco = mesh
	return mesh, f.keepUnpacked(size)
}
