#include "weather.h"

static struct station stations[] = {
    {0, "harbour"},
    {0, "summit"},
};

static const struct reading latest[] = {
    {true, 14.5, 81, 1013},
    {true, -3.0, 64, 742},
};

const struct station *station_get(int id) { return &stations[id]; }

void station_read(int id, struct reading *out) {
  stations[id].samples++;
  *out = latest[id];
}
