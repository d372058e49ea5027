package fbx

import (
	"cmp"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// object is an entry of the Objects section, with its connections.
type object struct {
	*element           // its name is the object's class, such as Model or Deformer
	label, kind string // as in "pCube1" and "Mesh"
	own, shared properties
	sources     []link // what is connected to it, in file order
	targets     []link // what it is connected to
}

type link struct {
	*object
	property string // of the link's target; empty for a link to the object itself
}

// objectID is a number from version 7 on, and before that a class and a name.
type objectID struct {
	number       int64
	class, label string
}

type property struct {
	numbers mgl64.Vec3
	integer int64
	text    string
}

type properties map[string]property

func (o *object) property(name string) (p property, found bool) {
	if p, found = o.own[name]; !found {
		p, found = o.shared[name]
	}
	return p, found
}

func (o *object) vector(name string, fallback mgl64.Vec3) mgl64.Vec3 {
	if p, found := o.property(name); found {
		return p.numbers
	}
	return fallback
}

func (o *object) number(name string, fallback float64) float64 {
	return o.vector(name, mgl64.Vec3{fallback})[0]
}

// linked returns the objects of a class among links, and only those of a kind unless that is empty.
func linked(links []link, class, kind string) (found []*object) {
	for _, l := range links {
		if l.name == class && (kind == "" || l.kind == kind) {
			found = append(found, l.object)
		}
	}
	return found
}

// splitName parts "Model::Cube", or in a binary file "Cube\x00\x01Model".
func (f *file) splitName(written string) (class, label string) {
	if label, class, found := strings.Cut(written, "\x00\x01"); found {
		return class, label
	}
	if class, label, found := strings.Cut(written, "::"); found && !f.binary {
		return class, label
	}
	return "", written
}

func (f *file) id(v value) objectID {
	if v.kind != textValue {
		return objectID{number: v.integer}
	}
	class, label := f.splitName(v.text)
	return objectID{class: class, label: label}
}

func (f *file) properties(e *element) properties {
	list, labels := e.child("Properties70").children, 3
	if len(list) == 0 {
		list, labels = e.child("Properties60").children, 2
	}
	if len(list) == 0 {
		return nil
	}
	f.Spend(len(list)+4, 128)
	table := make(properties, len(list))
	for i := range list {
		c := f.values(&list[i])
		name := c.next().text
		for range labels {
			c.next()
		}
		v := c.next()
		table[name] = property{mgl64.Vec3{v.real, c.next().real, c.next().real}, v.integer, v.text}
	}
	return table
}

// readObjects reads the objects and connects them.
func (r *reader) readObjects() {
	templates := map[string]properties{}
	for _, definition := range r.root.child("Definitions").children {
		// These classes have one template for each kind, so that it may be another kind's.
		if class := r.first(&definition).text; class != "NodeAttribute" && class != "Geometry" {
			templates[class] = r.properties(definition.child("PropertyTemplate"))
		}
	}
	r.top = &object{element: absent}
	r.byID = map[objectID]*object{{}: r.top, {class: "Model", label: "Scene"}: r.top}
	list := r.root.child("Objects").children
	objects := imported.Make[object](r.Budget, len(list))
	r.Spend(len(list), 128)
	for i := range list {
		e := &list[i]
		c := r.values(e)
		name := c.next()
		id := r.id(name)
		if name.kind == noValue || r.byID[id] != nil {
			continue
		}
		if name.kind != textValue {
			name = c.next()
		}
		_, label := r.splitName(name.text)
		objects[i] = object{element: e, label: imported.Name(label), kind: c.next().text, own: r.properties(e), shared: templates[e.name]}
		r.byID[id], r.objects = &objects[i], append(r.objects, &objects[i])
	}
	r.connect()
}

func (r *reader) connect() {
	type connection struct {
		source, target *object
		property       string
	}
	list := r.root.child("Connections").children
	r.Spend(len(list), 192)
	made := make(map[connection]bool, len(list))
	for i := range list {
		c := r.values(&list[i])
		kind, source := c.next().text, r.byID[r.id(c.next())]
		if strings.HasPrefix(kind, "P") {
			c.next()
		}
		target, property := r.byID[r.id(c.next())], c.next().text
		if source == nil || target == nil {
			continue
		}
		// A material may fill several of a model's slots.
		if key := (connection{source, target, property}); !made[key] || source.name == "Material" {
			made[key] = true
			source.targets = append(source.targets, link{target, property})
			target.sources = append(target.sources, link{source, property})
		}
	}
}

// settings returns the global settings, which version 6 keeps among the objects.
func (r *reader) settings() *object {
	e := r.root.child("GlobalSettings")
	if e == absent {
		e = r.root.child("Objects").child("GlobalSettings")
	}
	return &object{element: e, own: r.properties(e)}
}

// title names an object in a message.
func (o *object) title() string { return cmp.Or(o.label, o.kind, o.name) }
