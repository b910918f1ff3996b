module cgo-tidy/test

go 1.19
