package gameview

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim"
)

const (
	maxMessages = 4
	maxHits     = 32
	hitSeconds  = 2.5
	fadeSeconds = 0.5
	// HotbarSlots is how many slots the number keys reach.
	HotbarSlots = 9
)

// HUD is what is shown over the running game.
type HUD struct {
	HasPlayer           bool
	Health, MaxHealth   float64
	Stamina, MaxStamina float64
	// Hurt falls from 1 to 0 after the player is hit.
	Hurt     float64
	Slots    []sim.Stack
	Prompt   string
	CanAct   bool // whether the prompt goes with the interact key
	Offers   []Offer
	Messages []Message
}

// Offer is something that the merchant at hand sells.
type Offer struct {
	Slot int // counted from 1
	Text string
}

// Message is a trigger's text or a note of what happened.
type Message struct {
	Text    string
	Opacity float64
	until   float64
}

// hit is a recent change of a character's health.
type hit struct {
	entity ecs.Entity
	amount float64
	at     float64
}

// feed keeps recent events for as long as they are shown.
type feed struct {
	messages []Message
	hits     []hit
}

func (f *feed) take(s *sim.Sim, now float64) {
	player := s.Player()
	f.messages = slices.DeleteFunc(f.messages, func(m Message) bool { return m.until <= now })
	f.hits = slices.DeleteFunc(f.hits, func(h hit) bool { return h.at+hitSeconds <= now })
	for _, event := range s.Events() {
		switch event.Kind {
		case sim.EventText:
			f.say(event.Text, now)
		case sim.EventGain:
			f.say(fmt.Sprintf("+%v %s", event.Amount, s.Item(event.Text).Title), now)
		case sim.EventDamage:
			if player != 0 && (event.Entity == player || event.Other == player) {
				f.hits = slices.DeleteFunc(f.hits, func(h hit) bool { return h.entity == event.Entity })
				f.hits = append(f.hits[max(len(f.hits)-maxHits, 0):], hit{event.Entity, event.Amount, now})
			}
		}
	}
}

func (f *feed) say(text string, now float64) {
	const lettersASecond = 15
	f.messages = slices.DeleteFunc(f.messages, func(m Message) bool { return m.Text == text })
	until := now + 2.5 + float64(utf8.RuneCountInString(text))/lettersASecond
	f.messages = append(f.messages[max(len(f.messages)+1-maxMessages, 0):], Message{Text: text, until: until})
}

// HUD returns what to show now.
func (v *View) HUD() HUD {
	var hud HUD
	s, now := v.game.Sim, v.Seconds()
	if s == nil {
		return hud
	}
	player := s.Player()
	for _, m := range v.feed.messages {
		m.Opacity = min((m.until-now)/fadeSeconds, 1)
		hud.Messages = append(hud.Messages, m)
	}
	character := ecs.StoreOf[sim.Character](v.world.ECS).Get(player)
	if character == nil {
		return hud
	}
	status, _ := s.Status(player)
	hud.HasPlayer = true
	hud.Health, hud.MaxHealth, hud.Stamina, hud.MaxStamina = character.Health, status.MaxHealth, character.Stamina, status.MaxStamina
	hud.Slots = slotsOf(s.Bag(player))
	for _, h := range v.feed.hits {
		if h.entity == player && h.amount > 0 {
			hud.Hurt = max(1-(now-h.at)/fadeSeconds, 0)
		}
	}
	v.prompt(&hud)
	return hud
}

func slotsOf(bag *sim.Bag) []sim.Stack {
	if bag == nil {
		return nil
	}
	slots := make([]sim.Stack, bag.Len())
	bag.Read(0, slots)
	return slots
}

func (v *View) prompt(hud *HUD) {
	s := v.game.Sim
	verb, object := s.AtHand()
	name := v.world.Name(object)
	switch verb {
	case sim.VerbLoot:
		hud.Prompt, hud.CanAct = "Loot "+name, true
	case sim.VerbUnlock:
		hud.Prompt, hud.CanAct = "Unlock "+name, true
	case sim.VerbHarvest:
		hud.Prompt, hud.CanAct = "Harvest "+name, true
	case sim.VerbUse:
		hud.Prompt, hud.CanAct = "Use "+name, true
		if trigger := ecs.StoreOf[sim.Trigger](v.world.ECS).Get(object); trigger != nil && trigger.Prompt != "" {
			hud.Prompt = trigger.Prompt
		}
	case sim.VerbRevive:
		hud.Prompt, hud.CanAct = "You died. Try again", true
	case sim.VerbLocked:
		hud.Prompt = name + " is locked"
	case sim.VerbTrade:
		currency := ecs.StoreOf[sim.Settings](v.world.ECS).Get(v.world.Root()).Currency
		if item := s.Item(currency); item != nil {
			currency = item.Title
		}
		for i, stack := range slotsOf(s.Bag(object)) {
			if stack.Item != nil && i < HotbarSlots {
				text := fmt.Sprintf("%s for %d %s (%d left)", stack.Item.Title, s.Price(object, stack.Item), currency, stack.Count)
				hud.Offers = append(hud.Offers, Offer{i + 1, text})
			}
		}
		if hud.Prompt = name + " sells:"; len(hud.Offers) == 0 {
			hud.Prompt = name + " has nothing to sell"
		}
	}
}
