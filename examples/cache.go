// SPDX-License-Identifier: MIT

// Package cache keeps the most recently used values in memory,
// each for a limited time.
package cache

import (
	"container/list"
	"errors"
	"fmt"
	"sync"
	"time"
)

// ErrNoRoom is returned for a capacity that could hold nothing.
var ErrNoRoom = errors.New("cache: the capacity must be positive")

type entry[V any] struct {
	key     string
	value   V
	expires time.Time
}

// Cache is safe for use by several goroutines.
type Cache[V any] struct {
	mutex    sync.Mutex
	capacity int
	lifetime time.Duration
	recent   *list.List
	byKey    map[string]*list.Element
}

// New makes an empty cache.
func New[V any](capacity int, lifetime time.Duration) (*Cache[V], error) {
	if capacity <= 0 {
		return nil, ErrNoRoom
	}
	return &Cache[V]{
		capacity: capacity,
		lifetime: lifetime,
		recent:   list.New(),
		byKey:    make(map[string]*list.Element, capacity),
	}, nil
}

// Get finds a value that has not expired, and marks it as used.
func (c *Cache[V]) Get(key string) (value V, found bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	element, found := c.byKey[key]
	if !found {
		return value, false
	}
	stored := element.Value.(entry[V])
	if time.Now().After(stored.expires) {
		c.remove(element)
		return value, false
	}
	c.recent.MoveToFront(element)
	return stored.value, true
}

// Put stores a value. If the cache is full, the value that has gone
// unused for longest makes room.
func (c *Cache[V]) Put(key string, value V) {
	c.mutex.Lock()
	defer c.mutex.Unlock()

	if old, found := c.byKey[key]; found {
		c.remove(old)
	} else if c.recent.Len() == c.capacity {
		c.remove(c.recent.Back())
	}
	c.byKey[key] = c.recent.PushFront(entry[V]{key, value, time.Now().Add(c.lifetime)})
}

// Fetch loads a value unless it is cached.
//
// No lock is held meanwhile, so two callers may load the same key.
func (c *Cache[V]) Fetch(key string, load func() (V, error)) (V, error) {
	if value, found := c.Get(key); found {
		return value, nil
	}
	value, err := load()
	if err != nil {
		return value, fmt.Errorf("cache: loading %q: %w", key, err)
	}
	c.Put(key, value)
	return value, nil
}

func (c *Cache[V]) remove(element *list.Element) {
	delete(c.byKey, element.Value.(entry[V]).key)
	c.recent.Remove(element)
}
