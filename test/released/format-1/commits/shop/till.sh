echo till
