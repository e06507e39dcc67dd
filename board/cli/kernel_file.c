#include "board/cli/kernel_file.h"
#include "board/cli/text.h"

#include <float.h>
#include <math.h>

typedef struct kernel_reader {
    text_file text;
    double number; /* read, but not yet stored */
    bool has_number;
    int indent;      /* the empty cells before the first row, and so before each */
    bool only_pairs; /* every row so far could be one number with a decimal comma */
} kernel_reader;

/* One kind of separator to a row: "0,5 1 0,5" and "1 2; 3 4" do not mean five or four in a row. */
static int32_t read_row(kernel_reader *reader, float *weights)
{
    text_file *text = &reader->text;
    text_gap separator = GAP_ROW;
    int32_t count = 0;
    do {
        if (count == 0 ? text->marks != reader->indent : text->marks > 1)
            fail_at(text, "a cell is empty; write 0 for no weight");
        if (count == 1)
            separator = text->gap;
        if (count > 1 && text->gap != separator)
            fail_at(text, "the row mixes separators; write one row to a line, and decimals as 0.5");
        if (count == TSR_MAX_CONVOLVE_SIDE)
            fail_at(text, "a row has at most %d weights", TSR_MAX_CONVOLVE_SIDE);
        if (fabs(reader->number) > (double)FLT_MAX)
            fail_at(text, "the weight %g is too large", reader->number);
        reader->only_pairs &=
            reader->number == floor(reader->number) && (count == 0 || text->after_comma);
        weights[count++] = (float)reader->number;
        reader->has_number = read_number(text, &reader->number);
    } while (reader->has_number && text->gap != GAP_ROW);
    return count;
}

void read_kernel_file(const char *path, kernel_matrix *kernel)
{
    kernel_reader reader = {.only_pairs = true};
    open_text(&reader.text, path);
    reader.has_number = read_number(&reader.text, &reader.number);
    if (!reader.has_number)
        fail("%s holds no weights", reader.text.name);
    reader.indent = reader.text.marks;
    for (kernel->width = kernel->height = 0; reader.has_number; kernel->height++) {
        const text_file row_start = reader.text;
        if (kernel->height == TSR_MAX_CONVOLVE_SIDE)
            fail_at(&row_start, "a kernel has at most %d rows", TSR_MAX_CONVOLVE_SIDE);
        int32_t count = read_row(&reader, kernel->weights + kernel->height * kernel->width);
        if (kernel->height > 0 && count != kernel->width)
            fail_at(&row_start, "this row has %d weights, but the first has %d", count,
                    kernel->width);
        kernel->width = count;
    }
    if (kernel->width == 2 && reader.only_pairs)
        fail_at(&reader.text,
                "is the comma a decimal sign? Write 0.5 for one weight, 0, 5 for two");
    close_text(&reader.text);
}
