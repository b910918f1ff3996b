// Keeps the latest reading of each weather station.
#ifndef WEATHER_H
#define WEATHER_H

#include <stdbool.h>
#include <stdint.h>

struct reading {
  bool valid; // false while the sensor warms up
  double celsius;
  uint16_t humidity; // percent
  uint16_t pressure; // hPa
};

struct station {
  uint64_t samples;
  const char *name;
};

const struct station *station_get(int id);
void station_read(int id, struct reading *out);

#endif
