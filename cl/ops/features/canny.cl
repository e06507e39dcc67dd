/* Canny as core/backend/jobs/canny.h defines it, in three launches whatever the content. An item
 * owns a block of 8x8 pixels, whose ridges are the bits 8 * row + column of a ulong.
 *
 * Inside a block, edges are followed by shifting bits. The connected pieces of weak ridges that are
 * left become the nodes of a forest, which items join across their borders without waiting for each
 * other. A piece is an edge if its root is STRONG. */
#include "cl/ops/filter/sobel_rows.cl"

#define TAN_22_5 13573
#define FIRST_COLUMN 0x0101010101010101UL
#define LAST_COLUMN 0x8080808080808080UL
#define RIM 0xFF818181818181FFUL
#define STRONG 0u

typedef struct ridges {
    ulong weak, strong;
} ridges;

/* ---- Pieces ---- */

/* The pixels of the block (dx, dy) blocks away that are in `pixels` or next to one of them. */
INLINE ulong touched_by(ulong pixels, int dx, int dy)
{
    const ulong wide = dx < 0 ? (pixels & FIRST_COLUMN) << 7
                       : dx > 0
                           ? (pixels & LAST_COLUMN) >> 7
                           : pixels | (pixels & ~LAST_COLUMN) << 1 | (pixels & ~FIRST_COLUMN) >> 1;
    return dy < 0 ? wide << 56 : dy > 0 ? wide >> 56 : wide | wide << 8 | wide >> 8;
}

/* All of `within` that is connected to `pixels`, which are part of it. */
INLINE ulong flood(ulong pixels, ulong within)
{
    for (ulong before = 0; pixels != before;) {
        before = pixels;
        pixels = touched_by(pixels, 0, 0) & within;
    }
    return pixels;
}

/* The piece of `weak` that holds the first of `pixels`. */
INLINE ulong first_piece(ulong pixels, ulong weak)
{
    return flood(pixels & -pixels, weak);
}

INLINE uint first_node(int block)
{
    return 16 * (uint)(block + 1);
}

/* A piece is named by the 2x2 cell of its last pixel, which no other piece can share. */
INLINE uint node_of(int block, ulong piece)
{
    const uint last = 63 - (uint)clz(piece);
    return first_node(block) + (last >> 4 << 2 | (last & 7) >> 1);
}

/* ---- The forest. A parent is less than its child, and a root is its own parent. ---- */

INLINE uint parent_of(global uint *parents, uint node)
{
    return node == STRONG ? STRONG : atomic_or(parents + node, 0);
}

/* Halves the path on its way, so that a long winding edge is not walked again by every piece. */
INLINE uint root_of(global uint *parents, uint node)
{
    uint parent = parent_of(parents, node);
    while (parent != node) {
        const uint grandparent = parent_of(parents, parent);
        if (grandparent != parent)
            atomic_min(parents + node, grandparent);
        node = parent;
        parent = grandparent;
    }
    return node;
}

/* A retry means that another item has joined two trees, so this ends in any order of execution. */
INLINE void join(global uint *parents, uint a, uint b)
{
    while (a != b) {
        const uint child = max(a, b);
        b = min(a, b);
        const uint parent = atomic_cmpxchg(parents + child, child, b);
        if (parent == child)
            return;
        a = root_of(parents, parent);
        b = root_of(parents, b);
    }
}

/* ---- Ridges ---- */

typedef struct pixel_row {
    int at[COLUMNS + 2];
} pixel_row;

typedef struct magnitude_row {
    int at[COLUMNS];
} magnitude_row;

/* From column x - 2 on. Pixels more than one beyond the image get any value. */
INLINE pixel_row load_row(plane source, int2 border, int x, int y)
{
    const int index = border_index(clamp(y, -1, source.height), source.height, border.x);
    global const uint *words = ROW(uint, source, max(index, 0));
    const uint2 middle = ((global const uint2 *)words)[x / 8];
    const uint loaded[4] = {words[max(x / 4 - 1, 0)], middle.x, middle.y,
                            words[min(x / 4 + 2, (source.width - 1) / 4)]};
    pixel_row row;
    UNROLL
    for (int i = 0; i < COLUMNS + 2; i++) {
        const uint word = index < 0 ? border.y * 0x01010101u : loaded[(i + 2) / 4];
        row.at[i] = word >> (i + 2) % 4 * 8 & 0xFF;
    }
    if (x == 0 || x + COLUMNS > source.width)
        extend_columns(row.at, COLUMNS + 2, 2, 1, x, source.width, border.x, border.y);
    return row;
}

INLINE gradient_row gradients_of(const pixel_row *above, const pixel_row *middle,
                                 const pixel_row *below)
{
    pixel_row smoothed, derived;
    UNROLL
    for (int i = 0; i < COLUMNS + 2; i++) {
        smoothed.at[i] = above->at[i] + 2 * middle->at[i] + below->at[i];
        derived.at[i] = below->at[i] - above->at[i];
    }
    gradient_row row;
    UNROLL
    for (int i = 0; i < COLUMNS; i++) {
        row.x[i] = smoothed.at[i + 2] - smoothed.at[i];
        row.y[i] = derived.at[i] + 2 * derived.at[i + 1] + derived.at[i + 2];
    }
    return row;
}

/* Gradients are at most 1,020 in size. Columns outside [0, width) get 0. */
INLINE magnitude_row magnitudes_of(const gradient_row *gradients, bool is_l2, int x, int width)
{
    magnitude_row row;
    UNROLL
    for (int i = 0; i < COLUMNS; i++) {
        const int dx = gradients->x[i];
        const int dy = gradients->y[i];
        const int magnitude = is_l2 ? dx * dx + dy * dy : (int)(abs(dx) + abs(dy));
        row.at[i] = (uint)(x - 1 + i) < (uint)width ? magnitude : 0;
    }
    return row;
}

/* The bits of a row's ridges above each of the two thresholds. */
INLINE uint2 ridges_in_row(const magnitude_row *above, const magnitude_row *middle,
                           const magnitude_row *below, const gradient_row *gradients,
                           int2 thresholds)
{
    uint2 bits = 0;
    UNROLL
    for (int i = 1; i <= 8; i++) {
        const int across = abs(gradients->x[i]);
        const int down = abs(gradients->y[i]);
        const int shallow = across * TAN_22_5 >> 15;
        const int sideways = max(middle->at[i - 1], middle->at[i + 1] - 1);
        const int upright = max(above->at[i], below->at[i] - 1);
        const int rising = max(above->at[i + 1], below->at[i - 1]);
        const int falling = max(above->at[i - 1], below->at[i + 1]);
        const int leaning = (gradients->x[i] ^ gradients->y[i]) < 0 ? rising : falling;
        const int steeper = down > shallow + 2 * across ? upright : leaning;
        const int rival = down <= shallow ? sideways : steeper;
        bits.x |= middle->at[i] > max(rival, thresholds.x) ? 1u << (i - 1) : 0;
        bits.y |= middle->at[i] > thresholds.y ? 1u << (i - 1) : 0;
    }
    return (uint2)(bits.x, bits.x & bits.y);
}

INLINE ridges ridges_in_block(plane source, int2 border, int x, int top, int2 thresholds,
                              bool is_l2)
{
    pixel_row upper = load_row(source, border, x, top - 2);
    pixel_row lower = load_row(source, border, x, top - 1);
    magnitude_row above = {{0}};
    magnitude_row middle = {{0}};
    gradient_row gradients = {{0}, {0}};
    ulong all = 0;
    ulong strong = 0;
    for (int y = top - 1; y <= top + 8; y++) {
        const pixel_row next = load_row(source, border, x, y + 1);
        const gradient_row next_gradients = gradients_of(&upper, &lower, &next);
        const int width = (uint)y < (uint)source.height ? source.width : 0;
        const magnitude_row below = magnitudes_of(&next_gradients, is_l2, x, width);
        if (y > top) {
            const uint2 bits = ridges_in_row(&above, &middle, &below, &gradients, thresholds);
            all |= (ulong)bits.x << 8 * (y - top - 1);
            strong |= (ulong)bits.y << 8 * (y - top - 1);
        }
        upper = lower;
        lower = next;
        above = middle;
        middle = below;
        gradients = next_gradients;
    }
    strong = flood(strong, all);
    /* A weak piece that stays clear of the rim has no way left to become an edge. */
    return (ridges){flood(all & ~strong & RIM, all), strong};
}

/* ---- Kernels ---- */

kernel void find_ridges(PLANE_ARGUMENT(source), int2 border, int2 thresholds, int is_l2, int2 size,
                        global ridges *blocks, global uint *parents)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= size.x || at.y >= size.y)
        return;
    const int block = at.y * size.x + at.x;
    const ridges own =
        ridges_in_block(PLANE(source), border, 8 * at.x, 8 * at.y, thresholds, is_l2);
    blocks[block] = own;
    if (own.weak == 0)
        return;
    /* Planting every cell is cheaper than finding those that name a piece. */
    for (uint node = first_node(block); node < first_node(block + 1); node += 4)
        *(global uint4 *)(parents + node) = node + (uint4)(0, 1, 2, 3);
}

INLINE ridges block_at(global const ridges *blocks, int2 size, int x, int y)
{
    const bool is_inside = (uint)x < (uint)size.x && (uint)y < (uint)size.y;
    const ridges found = blocks[is_inside ? y * size.x + x : 0];
    return (ridges){is_inside ? found.weak : 0, is_inside ? found.strong : 0};
}

/* Joins each piece to the strong ridges around, and to the pieces of the four earlier blocks. */
kernel void join_pieces(int2 size, global const ridges *blocks, global uint *parents)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const ulong weak = block_at(blocks, size, at.x, at.y).weak;
    if (weak == 0)
        return;
    ulong beside_strong = 0;
    UNROLL
    for (int i = 0; i < 9; i++) {
        const int2 way = (int2)(i % 3 - 1, i / 3 - 1);
        const ridges other = block_at(blocks, size, at.x + way.x, at.y + way.y);
        beside_strong |= touched_by(other.strong, -way.x, -way.y);
    }
    const int block = at.y * size.x + at.x;
    for (ulong left = weak; left != 0;) {
        const ulong piece = first_piece(left, weak);
        const uint node = node_of(block, piece);
        left &= ~piece;
        if (piece & beside_strong)
            join(parents, node, STRONG);
        for (int i = 0; i < 4; i++) {
            const int2 way = (int2)(i % 3 - 1, i / 3 - 1);
            const ulong others = block_at(blocks, size, at.x + way.x, at.y + way.y).weak;
            for (ulong met = touched_by(piece, way.x, way.y) & others; met != 0;) {
                const ulong other = first_piece(met, others);
                met &= ~other;
                join(parents, node, node_of(block + way.y * size.x + way.x, other));
            }
        }
    }
}

/* Four bits as bytes of 0 or 255. */
INLINE uint bytes_of(uint bits)
{
    return ((bits & 15) * 0x00204081u & 0x01010101u) * 255;
}

kernel void write_edges(PLANE_ARGUMENT(edges), int2 size, global const ridges *blocks,
                        global uint *parents)
{
    const plane edges = PLANE(edges);
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= size.x || at.y >= size.y)
        return;
    const int block = at.y * size.x + at.x;
    ridges own = blocks[block];
    while (own.weak != 0) {
        const ulong piece = first_piece(own.weak, own.weak);
        own.weak &= ~piece;
        if (root_of(parents, node_of(block, piece)) == STRONG)
            own.strong |= piece;
    }
    for (int y = 8 * at.y; y < min(8 * at.y + 8, edges.height); y++, own.strong >>= 8)
        ROW(uint2, edges, y)[at.x] = (uint2)(bytes_of(own.strong), bytes_of(own.strong >> 4));
}
