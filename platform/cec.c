#include "platform/cec.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "platform/kms/connector.h"
#include "platform/node.h"

struct cec_port *cec_open(const char *path, GError **error)
{
    int fd = node_open(path, O_RDWR | O_NONBLOCK, error);
    if (fd < 0)
        return NULL;
    struct cec_connector_info info = {0};
    ioctl(fd, CEC_ADAP_G_CONNECTOR_INFO, &info);
    struct cec_port *port = g_new(struct cec_port, 1);
    *port = (struct cec_port){g_strdup(path), fd,
                              info.type == CEC_CONNECTOR_TYPE_DRM
                                  ? kms_connector_name(info.drm.card_no, info.drm.connector_id)
                                  : NULL};
    return port;
}

void cec_close(struct cec_port *port)
{
    if (!port)
        return;
    close(port->fd);
    g_free(port->connector);
    g_free(port->path);
    g_free(port);
}

static struct cec_log_addrs present_claim(const struct cec_port *port)
{
    struct cec_log_addrs claim = {0};
    ioctl(port->fd, CEC_ADAP_G_LOG_ADDRS, &claim);
    return claim;
}

void cec_release(struct cec_port *port)
{
    ioctl(port->fd, CEC_ADAP_S_LOG_ADDRS, &(struct cec_log_addrs){0});
}

bool cec_claim(struct cec_port *port, bool retry, GError **error)
{
    /* Without CEC_LOG_ADDRS_FL_ALLOW_RC_PASSTHRU, so the remote's keys come to us alone. As an
     * input device, its power key would have logind shut the machine down whenever we did not hold
     * it. */
    struct cec_log_addrs claim = {
        .num_log_addrs = 1,
        .cec_version = CEC_OP_CEC_VERSION_1_4,
        .vendor_id = CEC_VENDOR_ID_NONE,
        .osd_name = "Vitrine",
        .primary_device_type = {CEC_OP_PRIM_DEVTYPE_PLAYBACK},
        .log_addr_type = {CEC_LOG_ADDR_TYPE_PLAYBACK},
        .all_device_types = {CEC_OP_ALL_DEVTYPE_PLAYBACK},
    };
    struct cec_log_addrs present = present_claim(port);
    uint16_t physical = CEC_PHYS_ADDR_INVALID;
    ioctl(port->fd, CEC_ADAP_G_PHYS_ADDR, &physical);
    /* The kernel keeps a claim that has failed, and tries it again only at a hot-plug. */
    bool ours = present.num_log_addrs == 1 && present.flags == 0 &&
                g_str_equal(present.osd_name, claim.osd_name) &&
                (present.log_addr_mask || physical == CEC_PHYS_ADDR_INVALID || !retry);
    if (!ours)
        cec_release(port);
    if (ioctl(port->fd, CEC_S_MODE, &(uint32_t){CEC_MODE_INITIATOR | CEC_MODE_FOLLOWER}) == 0 &&
        (ours || ioctl(port->fd, CEC_ADAP_S_LOG_ADDRS, &claim) == 0))
        return true;
    int number = errno;
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(number), "cannot use %s: %s", port->path,
                g_strerror(number));
    return false;
}

struct cec_address cec_address(struct cec_port *port)
{
    while (ioctl(port->fd, CEC_DQEVENT, &(struct cec_event){0}) == 0)
        continue;
    struct cec_address address = {CEC_PHYS_ADDR_INVALID, CEC_LOG_ADDR_UNREGISTERED};
    ioctl(port->fd, CEC_ADAP_G_PHYS_ADDR, &address.physical);
    struct cec_log_addrs claim = present_claim(port);
    if (claim.log_addr_mask)
        address.logical = g_bit_nth_lsf(claim.log_addr_mask, -1);
    return address;
}

bool cec_receive(struct cec_port *port, struct cec_msg *message)
{
    /* How each of our own messages fared comes back the same way. */
    do {
        *message = (struct cec_msg){0};
        if (ioctl(port->fd, CEC_RECEIVE, message) < 0)
            return false;
    } while (message->sequence != 0 || message->len < 2);
    return true;
}

void cec_send(struct cec_port *port, struct cec_msg *message)
{
    ioctl(port->fd, CEC_TRANSMIT, message);
}

int cec_ask_power(struct cec_port *port, GError **error)
{
    fcntl(port->fd, F_SETFL, 0);
    bool borrowed = present_claim(port).num_log_addrs == 0;
    if (borrowed && !cec_claim(port, false, error))
        return -1;
    struct cec_msg message;
    cec_msg_init(&message, present_claim(port).log_addr[0] & 0xf, CEC_LOG_ADDR_TV);
    cec_msg_give_device_power_status(&message, true);
    bool answered = ioctl(port->fd, CEC_TRANSMIT, &message) == 0 && cec_msg_status_is_ok(&message);
    if (borrowed)
        cec_release(port);
    return answered ? message.msg[2] : -1;
}

const char *cec_power_name(int power)
{
    return power < 0                                                                    ? "unknown"
           : power == CEC_OP_POWER_STATUS_ON || power == CEC_OP_POWER_STATUS_TO_STANDBY ? "on"
                                                                                        : "standby";
}
