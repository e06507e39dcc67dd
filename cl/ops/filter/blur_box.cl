/* Boxes of any size: running sums along the padded rows, then down the columns. An item starts its
 * sum afresh, so the host gives it a run that grows with the box. */

/* Adds `count` samples to the sums of their channels, which repeat after `vectors` of 16 samples.
 * No lane gets more than 64 samples, so two share a word. */
INLINE void start_row_sums(global const uint4 *first, int count, int channels, int vectors,
                           uint *sums)
{
    UNROLL
    for (int vector = 0; vector < vectors; vector++) {
        uint4 even = 0, odd = 0;
        for (int at = vector; 16 * at < count; at += vectors) {
            uint4 words = first[at];
            if (16 * at + 16 > count) {
                const int4 wanted = count - 16 * at - (int4)(0, 4, 8, 12);
                const uint4 mask = ((uint4)1 << as_uint4(8 * clamp(wanted, (int4)0, (int4)3))) - 1;
                words &= mask | as_uint4(wanted > 3);
            }
            even += words & 0x00FF00FF;
            odd += words >> 8 & 0x00FF00FF;
        }
        const uint pairs[4][2] = {
            {even.x, odd.x}, {even.y, odd.y}, {even.z, odd.z}, {even.w, odd.w}};
        UNROLL
        for (int i = 0; i < 16; i++)
            sums[(16 * vector + i) % channels] += pairs[i / 4][i % 2] >> 8 * (i & 2) & 0xFFFF;
    }
}

/* Makes the 16 sums from `at`, the first of which is of the channel `phase` modulo `channels`.
 * Between pixels, `sums` lack the last column of the box, which is `reach` samples on. */
INLINE void slide_row_sums(global const uint *row, int at, int reach, int channels, int phase,
                           uint *sums, global uint4 *results)
{
    const uint4 loaded = ((global const uint4 *)row)[at / 16];
    const uint leaving[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
    uint pairs[8] = {0};
    UNROLL
    for (int i = 0; i < 16; i++) {
        uint *sum = &sums[(phase + i) % channels];
        *sum += word_from(row + at / 4, reach, i / 4) >> 8 * (i % 4) & 0xFF;
        pairs[i / 2] |= *sum << 16 * (i % 2);
        *sum -= leaving[i / 4] >> 8 * (i % 4) & 0xFF;
    }
    results[at / 8] = (uint4)(pairs[0], pairs[1], pairs[2], pairs[3]);
    results[at / 8 + 1] = (uint4)(pairs[4], pairs[5], pairs[6], pairs[7]);
}

INLINE void sum_run(plane padded, plane row_sums, int side, int run, int channels)
{
    const int first = run * (int)get_global_id(0);
    const int end = min(first + run, row_sums.width);
    const int y = (int)get_global_id(1);
    if (first >= end || y >= row_sums.height)
        return;
    const int vectors = channels == 3 ? 3 : 1;
    const int reach = (side - 1) * channels;
    uint sums[4] = {0};
    start_row_sums(ROW(uint4, padded, y) + first / 16, reach, channels, vectors, sums);
    for (int at = first; at < end; at += 16 * vectors) {
        UNROLL
        for (int vector = 0; vector < vectors; vector++)
            if (at + 16 * vector < end)
                slide_row_sums(ROW(uint, padded, y), at + 16 * vector, reach, channels, 16 * vector,
                               sums, ROW(uint4, row_sums, y));
    }
}

/* An item makes `run` sums of 16 bits, which hold 255 * 255. */
kernel void box_rows(PLANE_ARGUMENT(padded), PLANE_ARGUMENT(row_sums), int side, int channels,
                     int run)
{
    if (channels == 1)
        sum_run(PLANE(padded), PLANE(row_sums), side, run, 1);
    else if (channels == 3)
        sum_run(PLANE(padded), PLANE(row_sums), side, run, 3);
    else
        sum_run(PLANE(padded), PLANE(row_sums), side, run, 4);
}

/* An item makes 8 samples of `run` rows. `divisor` is a tsr_box_divisor, and sums are below 2^24.
 */
kernel void box_columns(RESULT_ARGUMENTS, PLANE_ARGUMENT(row_sums), int side, int4 divisor, int run)
{
    const result_rows result = RESULT;
    const plane row_sums = PLANE(row_sums);
    const int item = (int)get_global_id(0);
    const int top = run * (int)get_global_id(1);
    const int end = min(top + run, result.destination.height);
    if (8 * item >= row_sums.width || top >= end)
        return;
    uint8 sums = divisor.x;
    for (int y = top; y < top + side - 1; y += 2)
        sums +=
            halves_of(ROW(uint4, row_sums, y)[item]) + halves_of(ROW(uint4, row_sums, y + 1)[item]);
    for (int y = top; y < end; y++) {
        const uint8 leaving = halves_of(ROW(uint4, row_sums, y)[item]);
        sums += halves_of(ROW(uint4, row_sums, y + side - 1)[item]);
        store_samples(result, item, y, mul_hi(sums, (uint8)(2u * divisor.y)) >> divisor.z);
        sums -= leaving;
    }
}
