package engine

import (
	"errors"
	"fmt"
	"iter"

	"github.com/diorama-editor/diorama/ecs"
)

// Links is an entity's place in the hierarchy. Its store reports a change for
// the entity that came, went or moved, not for that entity's neighbours.
type Links struct {
	parent, first, last, next, previous ecs.Entity
	children                            int32
}

var noLinks Links

func (w *World) links(e ecs.Entity) *Links {
	if links := w.Links.Get(e); links != nil {
		return links
	}
	return &noLinks
}

// Parent returns [World.Root] for a root entity, and zero for the root itself.
func (w *World) Parent(e ecs.Entity) ecs.Entity { return w.links(e).parent }

// FirstChild returns zero when e has no children.
func (w *World) FirstChild(e ecs.Entity) ecs.Entity { return w.links(e).first }

// LastChild returns zero when e has no children.
func (w *World) LastChild(e ecs.Entity) ecs.Entity { return w.links(e).last }

// NextSibling returns zero for a last child.
func (w *World) NextSibling(e ecs.Entity) ecs.Entity { return w.links(e).next }

// PrevSibling returns zero for a first child.
func (w *World) PrevSibling(e ecs.Entity) ecs.Entity { return w.links(e).previous }

// ChildCount counts e's direct children.
func (w *World) ChildCount(e ecs.Entity) int { return int(w.links(e).children) }

// Children yields e's children in order. The loop may move or destroy the
// child that it is given.
func (w *World) Children(e ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for child := w.FirstChild(e); child != 0; {
			next := w.NextSibling(child)
			if !yield(child) {
				return
			}
			child = next
		}
	}
}

// Descendants yields everything below e, depth first, parents before their
// children. The loop must not rearrange them.
func (w *World) Descendants(e ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for node := w.following(e, e); node != 0 && yield(node); {
			node = w.following(node, e)
		}
	}
}

// Subtree yields e and then its [World.Descendants].
func (w *World) Subtree(e ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for node := e; node != 0 && yield(node); {
			node = w.following(node, e)
		}
	}
}

// following is the next entity of a depth-first walk that stays below top.
func (w *World) following(e, top ecs.Entity) ecs.Entity {
	links := w.links(e)
	if links.first != 0 {
		return links.first
	}
	for e != top && e != 0 {
		if links.next != 0 {
			return links.next
		}
		e = links.parent
		links = w.links(e)
	}
	return 0
}

// Contains reports whether e is ancestor or lies below it.
func (w *World) Contains(ancestor, e ecs.Entity) bool {
	if w.FirstChild(ancestor) == 0 {
		return e == ancestor
	}
	for e != 0 && e != ancestor {
		e = w.Parent(e)
	}
	return e != 0
}

// Place makes e a child of parent (the root when zero), right after its child
// after, or first when after is zero. The local transform stays as it is.
func (w *World) Place(e, parent, after ecs.Entity) error {
	if parent == 0 {
		parent = w.root
	}
	switch {
	case e == w.root || !w.Links.Has(e) || !w.Links.Has(parent):
		return errors.New("the entity or its new parent does not exist")
	case after != 0 && w.Parent(after) != parent:
		return fmt.Errorf("%q is not a child of %q", w.Name(after), w.Name(parent))
	case w.Parent(e) != parent && w.Contains(e, parent):
		return fmt.Errorf("%q cannot be put inside itself or its own descendant", w.Name(e))
	case after == e:
		return nil
	}
	w.unlink(e)
	w.link(e, parent, after)
	return nil
}

// link and unlink write neighbours through Get on purpose: marking a parent as
// changed would recompute the matrices of all its children.
func (w *World) link(e, parent, after ecs.Entity) {
	own, family := w.Links.Mut(e), w.Links.Get(parent)
	own.parent, own.previous = parent, after
	if after == 0 {
		own.next, family.first = family.first, e
	} else {
		before := w.Links.Get(after)
		own.next, before.next = before.next, e
	}
	if own.next == 0 {
		family.last = e
	} else {
		w.Links.Get(own.next).previous = e
	}
	family.children++
}

func (w *World) unlink(e ecs.Entity) {
	own := w.Links.Get(e)
	family := w.Links.Get(own.parent)
	if own.previous == 0 {
		family.first = own.next
	} else {
		w.Links.Get(own.previous).next = own.next
	}
	if own.next == 0 {
		family.last = own.previous
	} else {
		w.Links.Get(own.next).previous = own.previous
	}
	family.children--
}
