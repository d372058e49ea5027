package sim

import (
	"fmt"
	"math"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// Bag returns the running inventory of a player, container or merchant, or of
// anything with an [Inventory]; otherwise nil.
func (s *Sim) Bag(e ecs.Entity) *Bag {
	if bag := s.bags.Get(e); bag != nil {
		return *bag
	}
	return nil
}

// Total counts the items of a resource in all tracked inventories.
func (s *Sim) Total(resource string) int { return s.totals[resource] }

// Item returns the item of a name, declared or met in the scene, or nil.
func (s *Sim) Item(name string) *Item {
	if s.options.Items != nil {
		if item := s.options.Items.Lookup(name); item != nil {
			return item
		}
	}
	return s.items.Lookup(name)
}

// item finds the item that e names, and makes one up when none is declared.
func (s *Sim) item(e ecs.Entity, name string) *Item {
	if name == "" {
		name = "item"
	}
	item := s.Item(name)
	if item == nil {
		s.warn(e, "uses the item %q, which diorama.yaml does not declare, so it has defaults", name)
		item, _ = s.items.Declare(Item{Name: name})
	}
	return item
}

func (s *Sim) admitBag(e ecs.Entity) {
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
		held := s.holding(e)
		bag.totals, held.tracked = s.totals, bag
		s.edits.held[e.Index()] = held
	}
	for _, entry := range inventory.Items {
		if !bag.Add(s.item(e, entry.Item), entry.Count) {
			s.warn(e, "has no room for %d of %q, so they are left out", entry.Count, entry.Item)
		}
	}
	bag.dirty, bag.owner, bag.changes = false, e, &s.changedBags
	s.bags.Set(e, bag)
}

// dropBag forgets e's bag, so that it is filled afresh from its inventory.
func (s *Sim) dropBag(e ecs.Entity) {
	if bag := s.Bag(e); bag != nil {
		bag.untrack()
		bag.changes = nil
		s.bags.Remove(e)
	}
}

// showBags writes changed bags to their inventories, for the inspector.
func (s *Sim) showBags() {
	for _, bag := range s.changedBags {
		bag.queued = false
		if s.Bag(bag.owner) != bag || !s.authored.inventories.Has(bag.owner) {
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
	s.changedBags = s.changedBags[:0]
}

// give adds items to the player's bag, all or none.
func (s *Sim) give(item *Item, count int, from ecs.Entity) bool {
	if !s.Bag(s.player).Add(item, count) {
		return false
	}
	s.events = append(s.events, Event{Kind: EventGain, Entity: s.player, Other: from, Text: item.Name, Amount: float64(count)})
	return true
}

// loot moves what fits from e's bag to the player's.
func (s *Sim) loot(e ecs.Entity) {
	bag := s.Bag(e)
	for i := range bag.slots {
		for stack := &bag.slots[i]; stack.Item != nil; {
			item := stack.Item
			n := min(bag.Count(item), s.Bag(s.player).Room(item))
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

// Price is what a merchant asks for one of an item, in the scene's currency.
func (s *Sim) Price(merchant ecs.Entity, item *Item) int {
	if m := s.authored.merchants.Get(merchant); m != nil {
		return int(math.Ceil(float64(item.Price)*m.Markup - 1e-9))
	}
	return item.Price
}

// buy gives the player one item from a merchant's slot, or changes nothing.
func (s *Sim) buy(merchant ecs.Entity, slot int) {
	stock, own := s.Bag(merchant), s.Bag(s.player)
	if slot >= stock.Len() || stock.slots[slot].Item == nil {
		return
	}
	item, money := stock.slots[slot].Item, s.item(merchant, s.settings.Currency)
	price := s.Price(merchant, item)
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
func (s *Sim) use(slot int) {
	bag := s.Bag(s.player)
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
		s.damage(s.player, s.player, -float32(item.Heals), vec.V{})
	}
}
