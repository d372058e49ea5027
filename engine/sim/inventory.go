package sim

import (
	"fmt"
	"math"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// inventorySystem keeps the bags, and moves items between them.
type inventorySystem struct {
	*shared
	combat *combatSystem

	undeclared Catalog
	totals     map[string]int
	tracked    map[uint32]*Bag // those that count in totals, by entity slot
	changed    []*Bag
}

// Bag returns the running inventory of a player, container or merchant, or of
// anything with an [Inventory]; otherwise nil.
func (s *Sim) Bag(e ecs.Entity) *Bag { return s.bag(e) }

// Item returns the item of a name, declared or met in the scene, or nil.
func (s *Sim) Item(name string) *Item { return s.inventory.lookup(name) }

// Price is what a merchant asks for one of an item, in the scene's currency.
func (s *Sim) Price(merchant ecs.Entity, item *Item) int { return s.inventory.price(merchant, item) }

// Total counts the items of a resource in all tracked inventories.
func (s *Sim) Total(resource string) int { return s.inventory.totals[resource] }

func (s *inventorySystem) lookup(name string) *Item {
	if s.options.Items != nil {
		if item := s.options.Items.Lookup(name); item != nil {
			return item
		}
	}
	return s.undeclared.Lookup(name)
}

// item finds the item that e names, and makes one up when none is declared.
func (s *inventorySystem) item(e ecs.Entity, name string) *Item {
	if name == "" {
		name = "item"
	}
	item := s.lookup(name)
	if item == nil {
		s.warn(e, "uses the item %q, which diorama.yaml does not declare, so it has defaults", name)
		item, _ = s.undeclared.Declare(Item{Name: name})
	}
	return item
}

func (s *inventorySystem) admitBag(e ecs.Entity) {
	a := &s.authored
	inventory := a.inventories.Get(e)
	if inventory == nil && e != s.player && !a.containers.Has(e) && !a.merchants.Has(e) || s.bags.Has(e) {
		return
	}
	if inventory == nil {
		inventory = &Inventory{Slots: defaultSlots}
		a.inventories.Set(e, *inventory)
	}
	bag := NewBag(inventory.Slots)
	if inventory.Tracked {
		s.forget(e.Index())
		bag.totals, s.tracked[e.Index()] = s.totals, bag
	}
	for _, entry := range inventory.Items {
		if !bag.Add(s.item(e, entry.Item), entry.Count) {
			s.warn(e, "has no room for %d of %q, so they are left out", entry.Count, entry.Item)
		}
	}
	bag.dirty, bag.owner, bag.changes = false, e, &s.changed
	s.bags.Set(e, bag)
}

// dropBag forgets e's bag, so that it is filled afresh from its inventory.
func (s *inventorySystem) dropBag(e ecs.Entity) {
	if bag := s.bag(e); bag != nil {
		bag.untrack()
		bag.changes = nil
		s.bags.Remove(e)
		delete(s.tracked, e.Index())
	}
}

// forget takes the bag of a destroyed entity out of the totals.
func (s *inventorySystem) forget(slot uint32) {
	if bag := s.tracked[slot]; bag != nil && !s.world.Links.Has(bag.owner) {
		bag.untrack()
		delete(s.tracked, slot)
	}
}

// showBags writes changed bags to their inventories, for the inspector.
func (s *inventorySystem) showBags() {
	for _, bag := range s.changed {
		bag.queued = false
		if s.bag(bag.owner) != bag || !s.authored.inventories.Has(bag.owner) {
			continue
		}
		var items []ItemCount
		for _, stack := range bag.slots {
			if stack.Item != nil {
				items = append(items, ItemCount{stack.Item.Name, stack.Count})
			}
		}
		s.authored.inventories.Mut(bag.owner).Items = items
	}
	s.changed = s.changed[:0]
}

// give adds items to the player's bag, all or none.
func (s *inventorySystem) give(item *Item, count int, from ecs.Entity) bool {
	if !s.bag(s.player).Add(item, count) {
		return false
	}
	s.events = append(s.events, Event{Kind: EventGain, Entity: s.player, Other: from, Text: item.Name, Amount: float64(count)})
	return true
}

// loot moves what fits from e's bag to the player's.
func (s *inventorySystem) loot(e ecs.Entity) {
	bag := s.bag(e)
	for i := range bag.slots {
		for stack := &bag.slots[i]; stack.Item != nil; {
			item := stack.Item
			n := min(bag.Count(item), s.bag(s.player).Room(item))
			if !s.give(item, n, e) {
				break
			}
			bag.Remove(item, n)
		}
	}
	if !bag.empty() {
		s.notify(e, inventoryFull)
	}
}

const inventoryFull = "Your inventory is full"

func (s *inventorySystem) price(merchant ecs.Entity, item *Item) int {
	if m := s.authored.merchants.Get(merchant); m != nil {
		return int(math.Ceil(float64(item.Price)*m.Markup - 1e-9))
	}
	return item.Price
}

// buy gives the player one item from a merchant's slot, or changes nothing.
func (s *inventorySystem) buy(merchant ecs.Entity, slot int) {
	stock, own := s.bag(merchant), s.bag(s.player)
	if slot >= stock.Len() || stock.slots[slot].Item == nil {
		return
	}
	item, money := stock.slots[slot].Item, s.item(merchant, s.settings.Currency)
	price := s.price(merchant, item)
	switch {
	case own.Count(money) < price:
		s.notify(merchant, fmt.Sprintf("%s costs %d %s", item.Title, price, money.Title))
	case own.Room(item) == 0:
		s.notify(merchant, inventoryFull)
	default:
		own.Remove(money, price)
		stock.Remove(item, 1)
		s.give(item, 1, merchant)
	}
}

// use consumes one healing item from the player's slot.
func (s *inventorySystem) use(slot int) {
	bag := s.bag(s.player)
	if slot >= bag.Len() || bag.slots[slot].Item == nil {
		return
	}
	switch item := bag.slots[slot].Item; {
	case item.Heals == 0:
		s.notify(s.player, item.Title+" cannot be used")
	case s.authored.characters.Get(s.player).Health >= float64(s.agents.Get(s.player).maxHealth):
		s.notify(s.player, "You are not hurt")
	default:
		bag.Remove(item, 1)
		s.combat.damage(s.player, s.player, -float32(item.Heals), vec.V{})
	}
}
