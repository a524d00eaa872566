#include "effects/gl/matrix.h"

struct matrix matrix_chain(struct matrix first, struct matrix second)
{
    struct matrix product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int i = 0; i < 3; i++)
                product.rows[row][column] += second.rows[row][i] * first.rows[i][column];
    return product;
}

static float cofactor(const struct matrix *matrix, int row, int column)
{
    const float *next = matrix->rows[(row + 1) % 3], *last = matrix->rows[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] -
           next[(column + 2) % 3] * last[(column + 1) % 3];
}

struct matrix matrix_invert(struct matrix matrix)
{
    float determinant = 0;
    for (int column = 0; column < 3; column++)
        determinant += matrix.rows[0][column] * cofactor(&matrix, 0, column);

    struct matrix inverse;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            inverse.rows[column][row] = cofactor(&matrix, row, column) / determinant;
    return inverse;
}

struct point matrix_apply(struct matrix matrix, struct point point)
{
    float mapped[3];
    for (int row = 0; row < 3; row++)
        mapped[row] =
            matrix.rows[row][0] * point.x + matrix.rows[row][1] * point.y + matrix.rows[row][2];
    return (struct point){mapped[0] / mapped[2], mapped[1] / mapped[2]};
}

struct box matrix_bounds(struct matrix matrix, struct point top_left, struct point bottom_right)
{
    struct point least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        struct point corner =
            matrix_apply(matrix, (struct point){i & 1 ? bottom_right.x : top_left.x,
                                                i & 2 ? bottom_right.y : top_left.y});
        least = (struct point){fminf(least.x, corner.x), fminf(least.y, corner.y)};
        most = (struct point){fmaxf(most.x, corner.x), fmaxf(most.y, corner.y)};
    }
    return (struct box){floorf(least.x), floorf(least.y), ceilf(most.x), ceilf(most.y)};
}
