// Command weather prints what the C library's stations last measured.
package main

import "fmt"

func main() {
	for id := 0; id < 2; id++ {
		r := Read(id)
		fmt.Printf("%s: %.1f C, %d%% humidity, %d hPa\n", Name(id), r.Celsius, r.Humidity, r.Pressure)
	}
}
