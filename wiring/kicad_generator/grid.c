/* The three loops that are too slow in Python. grid.py compiles and calls them. Lengths are in cells. */

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { NO_TRACK = 1, TRACK_CROSSES = 2, NO_VIA = 4, VIA_CROSSES = 8, NARROW = 16, GOAL = 32, VIA_GOAL = 64 };
static const int DX[8] = {1, 1, 0, -1, -1, -1, 0, 1}, DY[8] = {0, 1, 1, 1, 0, -1, -1, -1};
static const float BEND = 2, CROSSING = 30, AGAINST_THE_GRAIN = 1.3f, GREED = 1.25f;

typedef struct { double x0, y0, x1, y1, is_line, layers, reach, flag; } Shape;

/* Sets each shape's flag in the cells within its reach, on its layers. */
void paint(uint8_t *flags, int columns, int rows, const Shape *shapes, int count) {
    for (const Shape *s = shapes; s < shapes + count; s++) {
        int left = fmax(0, ceil(fmin(s->x0, s->x1) - s->reach)), top = fmax(0, ceil(fmin(s->y0, s->y1) - s->reach));
        int right = fmin(columns - 1, fmax(s->x0, s->x1) + s->reach);
        int bottom = fmin(rows - 1, fmax(s->y0, s->y1) + s->reach);
        double dx = s->x1 - s->x0, dy = s->y1 - s->y0, inverse = 1 / (dx * dx + dy * dy + 1e-9);
        uint8_t front = (int)s->layers & 1 ? s->flag : 0, back = (int)s->layers & 2 ? s->flag : 0;
        for (int y = top; y <= bottom; y++)
            for (int x = left; x <= right; x++) {
                double u = x - s->x0, v = y - s->y0;
                if (s->is_line) {
                    double along = (u * dx + v * dy) * inverse;
                    along = along < 0 ? 0 : along > 1 ? 1 : along;
                    u -= along * dx, v -= along * dy;
                } else {
                    u = u < 0 ? u : u > dx ? u - dx : 0, v = v < 0 ? v : v > dy ? v - dy : 0;
                }
                if (u * u + v * v < s->reach * s->reach)
                    flags[y * columns + x] |= front, flags[(rows + y) * columns + x] |= back;
            }
    }
}

typedef struct { float rank, cost; int cell, before, heading; } Step;
static Step *heap;
static int size, room;

static void push(Step step) {
    if (size == room) heap = realloc(heap, (room = 2 * room + 1024) * sizeof(Step));
    int at = size++;
    for (; at && heap[(at - 1) / 2].rank > step.rank; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = step;
}

static Step pop(void) {
    Step first = heap[0], last = heap[--size];
    int at = 0;
    for (int child; (child = 2 * at + 1) < size; at = child) {
        child += child + 1 < size && heap[child + 1].rank < heap[child].rank;
        if (last.rank <= heap[child].rank) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* A* from any start to a goal. Fills `path` from the goal back, and returns its length. No rim cell may be free. */
int search(const uint8_t *flags, const uint8_t *tolls, const uint8_t *via_tolls, const uint8_t *contested, int columns,
           int rows, const int *starts, int count, int aim, int via_cost, int narrowing, int *path) {
    int area = columns * rows, length = 0, aim_x = aim % columns, aim_y = aim % area / columns;
    int *came_from = calloc(2 * area, sizeof(int)); /* plus 2, so that 0 is unseen */
    float *best = calloc(2 * area, sizeof(float));
    size = 0;
    for (int i = 0; i < count; i++)
        if (!(flags[starts[i]] & NO_TRACK))
            push((Step){0, flags[starts[i]] & TRACK_CROSSES ? CROSSING : 1, starts[i], -1, -1});
    while (size) {
        Step here = pop();
        if (came_from[here.cell]) continue;
        came_from[here.cell] = here.before + 2;
        if (flags[here.cell] & GOAL || (flags[here.cell] & VIA_GOAL && abs(here.cell - here.before) == area)) {
            for (int cell = here.cell; cell >= 0; cell = came_from[cell] - 2) path[length++] = cell;
            break;
        }
        int layer = here.cell / area, x = here.cell % columns, y = here.cell % area / columns;
        for (int way = -1; way < 8; way++) {
            int next = way < 0 ? (here.cell + area) % (2 * area) : here.cell + DX[way] + DY[way] * columns;
            if (came_from[next] || flags[next] & (way < 0 ? NO_TRACK | NO_VIA : NO_TRACK)) continue;
            if (way >= 0 && here.heading >= 0 && (way - here.heading + 9) % 8 > 2) continue;
            float cost = here.cost + tolls[next], u = x - aim_x, v = y - aim_y;
            if (way < 0) {
                cost += via_cost + via_tolls[next % area];
                if (flags[next] & VIA_CROSSES) cost += 4 * CROSSING * (1 + contested[next]);
            } else { /* the front runs across, and the back down */
                cost += (way % 2 ? 1.414f : 1) * ((layer ? DX : DY)[way] ? AGAINST_THE_GRAIN : 1);
                cost += BEND * (way != here.heading) + narrowing * !!(flags[next] & NARROW);
                if (flags[next] & TRACK_CROSSES) cost += CROSSING * (1 + contested[next]);
                u += DX[way], v += DY[way];
            }
            if (best[next] && best[next] <= cost) continue;
            best[next] = cost;
            push((Step){cost + (aim < 0 ? 0 : GREED * sqrtf(u * u + v * v)), cost, next, here.cell, way});
        }
    }
    free(came_from), free(best);
    return length;
}

/* Dinic's maximum flow, up to `enough`. Edge e runs to heads[e], and e ^ 1 is its reverse. `spare` is used up. */
int flow(int nodes, int edges, const int *heads, int *spare, int source, int sink, int enough) {
    int *first = malloc(4 * nodes * sizeof(int)), *level = first + nodes, *trying = level + nodes;
    int *queue = trying + nodes, *next = malloc(edges * sizeof(int)), total = 0;
    memset(first, -1, nodes * sizeof(int));
    for (int e = 0; e < edges; e++) next[e] = first[heads[e ^ 1]], first[heads[e ^ 1]] = e;
    while (total < enough) {
        memset(level, 0, nodes * sizeof(int));
        level[queue[0] = sink] = 1;
        for (int at = 0, end = 1; at < end && !level[source]; at++)
            for (int e = first[queue[at]]; e >= 0; e = next[e])
                if (spare[e ^ 1] && !level[heads[e]]) level[queue[end++] = heads[e]] = level[queue[at]] + 1;
        if (!level[source]) break;
        memcpy(trying, first, nodes * sizeof(int));
        for (int depth = 0, node = source, *trail = queue; total < enough;) {
            int e = trying[node];
            if (node == sink) {
                int least = enough - total;
                for (int i = 0; i < depth; i++) least = spare[trail[i]] < least ? spare[trail[i]] : least;
                for (int i = 0; i < depth; i++) spare[trail[i]] -= least, spare[trail[i] ^ 1] += least;
                total += least, depth = 0, node = source;
            } else if (e < 0) {
                if (!depth) break;
                level[node] = 0, node = heads[trail[--depth] ^ 1];
            } else if (spare[e] && level[heads[e]] == level[node] - 1) {
                trail[depth++] = e, node = heads[e];
            } else {
                trying[node] = next[e];
            }
        }
    }
    free(first), free(next);
    return total;
}
