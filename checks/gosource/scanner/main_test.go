package main

import "testing"

func TestObjectsBecomeListsAndStringsStay(t *testing.T) {
	text := []byte(`{"a":{"b":[{}]},"{:}":"\"}\\","c":1}`)
	objectsToLists(text)
	if want := `["a",["b",[[]]],"{:}","\"}\\","c",1]`; string(text) != want {
		t.Errorf("got %s, want %s", text, want)
	}
}
